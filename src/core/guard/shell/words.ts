import type { ParsedScript, Word, WordPart } from 'unbash';
import { type Shell, UNKNOWN } from './shell';
import { escapeWildcards, expandWildcards } from './wildcards';

const MOST_BRACE_WORDS = 256;
/** Marks where an unquoted expansion splits a word. */
const BREAK = '\u0001';

export interface Substitutions {
  /** Walks a `$(...)` and gives its output. */
  output(script: ParsedScript | undefined): string;
  /** Walks any commands inside a part whose value is not worked out. */
  visit(part: WordPart): void;
}

/** Expands words as a POSIX shell does, as far as that can be done without running anything. */
export class Words {
  constructor(
    private readonly shell: Shell,
    private readonly substitutions: Substitutions,
  ) {}

  /** One string, with no splitting and no wildcards: an assignment's value, a here-document. */
  text(word: { value: string; parts?: readonly WordPart[] | undefined }): string {
    return word.parts ? word.parts.map((part) => this.partText(part)).join('') : word.value;
  }

  fields(word: Word): string[] {
    if (!word.parts) return [word.value];
    let patterns = [''];
    for (const part of word.parts) {
      const choices = this.partPatterns(part);
      const tooMany = patterns.length * choices.length > MOST_BRACE_WORDS;
      patterns = patterns.flatMap((start) => (tooMany ? [UNKNOWN] : choices).map((choice) => start + choice));
    }
    return patterns
      .flatMap((pattern) => (pattern.includes(BREAK) ? pattern.split(BREAK).filter(Boolean) : [pattern]))
      .flatMap((pattern) => expandWildcards(pattern, this.shell));
  }

  private partPatterns(part: WordPart): string[] {
    switch (part.type) {
      case 'Glob':
        return [part.value];
      case 'BraceExpansion':
        if (/^\{[^{}$`'"\\]*,[^{}$`'"\\]*\}$/.test(part.text)) return part.text.slice(1, -1).split(',');
        return [this.partText(part)];
      case 'SimpleExpansion':
      case 'ParameterExpansion':
      case 'CommandExpansion':
        return [this.partText(part).replaceAll('\\', '\\\\').replace(/\s+/g, BREAK)];
      default:
        return [escapeWildcards(this.partText(part))];
    }
  }

  private partText(part: WordPart): string {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
      case 'Glob':
        return part.value;
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.map((child) => this.partText(child)).join('');
      case 'SimpleExpansion':
        return this.shell.variable(part.text.slice(1));
      case 'CommandExpansion':
        return this.substitutions.output(part.script).trimEnd();
      case 'ParameterExpansion': {
        const value = this.shell.variable(part.parameter);
        if (!part.operation && !part.prefix && !part.index) return value;
      }
    }
    this.substitutions.visit(part);
    return UNKNOWN;
  }
}
