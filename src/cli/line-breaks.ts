// A shell passes "\n" on as two characters, though whoever typed it nearly always meant a line break.

/** Inline code, a Windows path and an escaped backslash mean what they say. */
const AS_TYPED = /(?<!`)`[^`]+`(?!`)|\b[A-Za-z]:(?:\\(?!n\d+[.)] )[\w.]{2,})+|\\\\/g;
const TYPED_BREAK = /(?:\\r)?\\n/g;
/** A heading, a list entry, a fence or a rule after it, or an empty line between two words. */
const LAYOUT = /\\n *(#{1,6} |[-*+] |\d+[.)] |```|---)|[^\s"'](\\r)?\\n(\\r)?\\n[^\s"'\\]/;

export interface TypedText {
  text: string;
  /** For whoever typed it, where it had such a "\n". */
  note?: string;
}

/** Text that has a real line break is from someone who knows how to type one. */
export function withLineBreaks(typed: string, flag: string): TypedText {
  const prose = typed.replace(AS_TYPED, 'x');
  if (typed.includes('\n') || !prose.includes('\\n')) return { text: typed };
  if (!LAYOUT.test(prose)) {
    const note = `The backslash-n in --${flag} is kept as typed. For a line break, put a real one inside the quotes.`;
    return { text: typed, note };
  }
  const either = new RegExp(`(${AS_TYPED.source})|${TYPED_BREAK.source}`, 'g');
  return {
    text: typed.replace(either, (_match, kept: string | undefined) => kept ?? '\n'),
    note: `Each backslash-n in --${flag} was read as a line break. To keep one, put it in backticks.`,
  };
}
