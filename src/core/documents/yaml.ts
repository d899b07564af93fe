// YAML as people type it: every value is text, keys take any letter case, and an error names its line.
import { CST, Composer, Lexer, Parser, isAlias, isMap, isScalar, isSeq, visit } from 'yaml';
import type { Document, Pair, ParsedNode } from 'yaml';
import { LIMITS } from '../limits';
import { LineRefusal } from '../problems';
import { Refusal } from '../refusal';
import type { Reason } from '../wording/reasons';
import { plainYaml } from './plain-yaml';
import type { PlainValue } from './plain-yaml';

type Field = Pair<ParsedNode, ParsedNode | null>;

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** `depends_on`, `Depends On` and `dependsOn` are one key. */
export function keyOf(name: string): string {
  return /^[a-z]*$/.test(name) ? name : name.toLowerCase().replace(/[\s_-]/g, '');
}

export class Fields {
  private readonly fields = new Map<string, Field>();
  private document: Document.Parsed | undefined;
  /** Where the source is plain, it is parsed only once a position in it is asked for. */
  private plain: Map<string, PlainValue> | undefined;

  /** `firstLine` is the line of the file on which `source` starts. */
  constructor(
    readonly source: string,
    private readonly firstLine = 1,
  ) {
    if (source.length > LIMITS.yamlBytes) throw new Refusal({ kind: 'yamlTooLarge', limit: LIMITS.yamlBytes });
    // YAML's parser takes such lines for one, so a comment would swallow the keys below it.
    const loneReturn = source.includes('\r') ? /\r[^\S\n]*\S/.exec(source) : null;
    if (loneReturn) throw this.refusal(loneReturn.index, { kind: 'loneReturns' });
    const pairs = plainYaml(source);
    const plain = new Map(pairs?.map(([name, value]) => [keyOf(name), value]));
    if (plain.size === pairs?.length) this.plain = plain;
    else this.parse();
  }

  private parse(): void {
    const { source } = this;
    this.plain = undefined;
    const [document, second] = new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(this.tokens());
    this.document = document;
    const error = document?.errors[0];
    if (error || !isMap(document?.contents)) this.refuseLookalikes();
    if (error) throw this.refusal(error.pos[0], { kind: 'invalidYaml', said: error.message });
    if (second?.contents && !isScalar(second.contents))
      throw this.refusal(second.range[0], { kind: 'secondYamlDocument' });
    if (source.includes('*')) this.checkAliases();
    const top = document?.contents;
    if (!top || (isScalar(top) && !top.value)) return;
    if (!isMap(top)) throw this.refusal(top.range[0], { kind: 'notKeyAndValue' });
    for (const field of top.items) {
      if (!isScalar(field.key)) continue;
      const name = String(field.key.value);
      if (this.fields.has(keyOf(name))) throw this.refusal(field.key.range[0], { kind: 'keySetTwice', name });
      this.fields.set(keyOf(name), field);
    }
  }

  isPlain(): boolean {
    return Boolean(this.plain);
  }

  field(name: string): Field | undefined {
    if (this.plain) this.parse();
    return this.fields.get(keyOf(name));
  }

  isList(name: string): boolean {
    return this.plain ? Array.isArray(this.plain.get(keyOf(name))) : isSeq(this.node(name));
  }

  /** As `keyOf` spells them. Unlike `names`, this needs no parser. */
  keys(): string[] {
    return [...(this.plain ?? this.fields).keys()];
  }

  names(): string[] {
    if (this.plain) this.parse();
    return [...this.fields.values()].map((field) => String(field.key));
  }

  text(name: string): string | undefined {
    const plain = this.plain?.get(keyOf(name));
    if (this.plain && !Array.isArray(plain)) return plain?.trim() || undefined;
    const node = this.node(name);
    if (!node) return undefined;
    if (!isScalar(node)) throw this.refusalAt(name, { kind: 'notText', name });
    const value = String(node.value ?? '').trim();
    return node.type === 'PLAIN' && /^(~|null)$/.test(value) ? undefined : value || undefined;
  }

  /** A YAML list, or one line with commas. Commas inside braces belong to a glob. */
  list(name: string): string[] | undefined {
    const plain = this.plain?.get(keyOf(name));
    if (Array.isArray(plain)) return plain.map((entry) => entry.trim()).filter(Boolean);
    const node = this.plain ? undefined : this.node(name);
    if (!node || !isSeq(node))
      return this.text(name)
        ?.split(/[,，](?![^{]*\})/)
        .map((part) => part.trim())
        .filter(Boolean);
    return node.items.flatMap((entry) => {
      const value = isAlias(entry) && this.document ? entry.resolve(this.document) : entry;
      if (isScalar(value)) return String(value.value ?? '').trim() || [];
      throw this.refusalAt(name, { kind: 'notListOfText', name });
    });
  }

  /** The value, or a list's first entry. Unlike `text` and `list`, this takes any shape. */
  firstValue(name: string): string | undefined {
    const node = this.node(name);
    const first: unknown = isSeq(node) ? node.items[0] : node;
    return isScalar(first) ? String(first.value ?? '').trim() : undefined;
  }

  refusalAt(name: string, reason: Reason): LineRefusal {
    return this.refusal(this.field(name)?.key.range[0] ?? 0, reason);
  }

  private node(name: string): unknown {
    const value = this.field(name)?.value;
    return isAlias(value) && this.document ? value.resolve(this.document) : value;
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

  private checkAliases(): void {
    const { document } = this;
    if (!document) return;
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
