// YAML as people type it: every value is text, keys take any letter case, and an error names its line.
import { CST, Composer, Lexer, Parser, isAlias, isMap, isScalar, isSeq, visit } from 'yaml';
import type { Document, Pair, ParsedNode } from 'yaml';
import { LIMITS } from '../limits';
import { LineRefusal } from '../problems';
import { Refusal } from '../refusal';
import type { Reason } from '../wording/reasons';
import { plainYaml } from './plain-yaml';

type Field = Pair<ParsedNode, ParsedNode | null>;

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** `depends_on`, `Depends On` and `dependsOn` are one key. */
export function keyOf(name: string): string {
  return /^[a-z]*$/.test(name) ? name : name.toLowerCase().replace(/[\s_-]/g, '');
}

/** Text, a list, or null for anything else. */
type Value = string | null | (string | null)[];

export class Fields {
  private readonly values: Map<string, Value>;
  private parsed: { document?: Document.Parsed; fields: Map<string, Field> } | undefined;

  /** `firstLine` is the line of the file on which `source` starts. */
  constructor(
    readonly source: string,
    private readonly firstLine = 1,
  ) {
    if (source.length > LIMITS.yamlBytes) throw new Refusal({ kind: 'yamlTooLarge', limit: LIMITS.yamlBytes });
    // YAML's parser takes such lines for one, so a comment would swallow the keys below it.
    const loneReturn = source.includes('\r') ? /\r[^\S\n]*\S/.exec(source) : null;
    if (loneReturn) throw this.refusal(loneReturn.index, { kind: 'loneReturns' });
    // A plain source is parsed only once a position in it is asked for.
    this.values = plainYaml(source, keyOf) ?? this.parsedValues();
  }

  /** With its place in the source. */
  field(name: string): Field | undefined {
    return this.parse().fields.get(keyOf(name));
  }

  /** As they were typed. */
  names(): string[] {
    return [...this.parse().fields.values()].map((field) => String(field.key));
  }

  /** As `keyOf` spells them. */
  keys(): string[] {
    return [...this.values.keys()];
  }

  isList(name: string): boolean {
    return Array.isArray(this.values.get(keyOf(name)));
  }

  text(name: string): string | undefined {
    const value = this.values.get(keyOf(name));
    if (typeof value === 'object') throw this.refusalAt(name, { kind: 'notText', name });
    return value?.trim() || undefined;
  }

  /** A YAML list, or one line with commas. Commas inside braces belong to a glob. */
  list(name: string): string[] | undefined {
    const value = this.values.get(keyOf(name));
    const entries: (string | null)[] | undefined = Array.isArray(value)
      ? value
      : this.text(name)?.split(/[,，](?![^{]*\})/);
    if (entries?.includes(null)) throw this.refusalAt(name, { kind: 'notListOfText', name });
    return entries?.map((entry) => entry!.trim()).filter(Boolean);
  }

  /** The value, or a list's first entry. Unlike `text` and `list`, this takes any shape. */
  firstValue(name: string): string | undefined {
    const value = this.values.get(keyOf(name));
    return (Array.isArray(value) ? value[0] : value)?.trim();
  }

  refusalAt(name: string, reason: Reason): LineRefusal {
    return this.refusal(this.field(name)?.key.range[0] ?? 0, reason);
  }

  private parsedValues(): Map<string, Value> {
    const { document, fields } = this.parse();
    const resolved = (node: unknown): unknown => (isAlias(node) && document ? node.resolve(document) : node);
    const textOf = (node: unknown): string | null => (isScalar(node) ? String(node.value ?? '') : null);
    function valueOf(node: unknown): Value {
      if (isSeq(node)) return node.items.map((entry) => textOf(resolved(entry)));
      const isBlank = !node || (isScalar(node) && node.type === 'PLAIN' && /^(~|null)$/.test(textOf(node)!.trim()));
      return isBlank ? '' : textOf(node);
    }
    return new Map(Array.from(fields, ([key, { value }]) => [key, valueOf(resolved(value))]));
  }

  private parse(): NonNullable<Fields['parsed']> {
    if (this.parsed) return this.parsed;
    const [document, second] = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(this.tokens());
    const error = document?.errors[0];
    if (error || !isMap(document?.contents)) this.refuseLookalikes();
    if (error) throw this.refusal(error.pos[0], { kind: 'invalidYaml', said: error.message });
    if (second?.contents && !isScalar(second.contents))
      throw this.refusal(second.range[0], { kind: 'secondYamlDocument' });
    if (document && this.source.includes('*')) this.checkAliases(document);
    const top = document?.contents;
    const isEmpty = !top || (isScalar(top) && !top.value);
    if (!isEmpty && !isMap(top)) throw this.refusal(top.range[0], { kind: 'notKeyAndValue' });
    const fields = new Map<string, Field>();
    for (const field of isMap(top) ? top.items : []) {
      if (!isScalar(field.key)) continue;
      const name = String(field.key.value);
      if (fields.has(keyOf(name))) throw this.refusal(field.key.range[0], { kind: 'keySetTwice', name });
      fields.set(keyOf(name), field);
    }
    return (this.parsed = { document, fields });
  }

  private refusal(offset: number, reason: Reason): LineRefusal {
    return new LineRefusal(reason, this.firstLine + lineAt(this.source, offset) - 1);
  }

  /** Stops at a limit while parsing, before depth or aliases can cost anything. */
  private *tokens(): Generator<CST.Token> {
    const parser = new Parser();
    let aliases = 0;
    for (const lexeme of new Lexer().lex(this.source)) {
      yield* parser.next(lexeme);
      if (parser.stack.length > LIMITS.yamlNesting && parser.stack.filter(CST.isCollection).length > LIMITS.yamlNesting)
        throw this.refusal(parser.offset, { kind: 'yamlTooDeep', limit: LIMITS.yamlNesting });
      if (lexeme.startsWith('*') && ++aliases > LIMITS.yamlAliases) throw this.aliasLimit(parser.offset);
    }
    yield* parser.end();
  }

  /** Pasted text and Chinese keyboards bring these, and they look like the ": " that YAML needs after a key. */
  private refuseLookalikes(): void {
    const odd = /^ *[\w-]+:[^\P{Zs} ]/mu.exec(this.source);
    if (odd) throw this.refusal(odd.index, { kind: 'oddSpace' });
    const wide = /^[\w-]+：/m.exec(this.source);
    if (wide) throw this.refusal(wide.index, { kind: 'wideColon' });
  }

  private aliasLimit(offset: number): LineRefusal {
    return this.refusal(offset, { kind: 'tooManyAliases', limit: LIMITS.yamlAliases });
  }

  private checkAliases(document: Document.Parsed): void {
    visit(document, {
      Alias: (_key, alias) => {
        if (!alias.resolve(document)) throw this.refusal(alias.range?.[0] ?? 0, { kind: 'bareAlias' });
      },
    });
    try {
      document.toJS({ maxAliasCount: LIMITS.yamlAliases });
    } catch {
      throw this.aliasLimit(0);
    }
  }
}
