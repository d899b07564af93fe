// The strings, numbers and booleans on one line of code, in any language.

export const LITERAL = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|-?\b\d[\d_.]*\b|\b(?:true|false|True|False)\b/g;

/** The line's literals, each with how deep in round brackets it stands. An input stands deeper than what is expected. */
export function literalsOf(line: string): { text: string; depth: number }[] {
  return [...line.matchAll(LITERAL)].map(({ 0: text, index }) => {
    const before = line.slice(0, index).replace(LITERAL, '');
    return { text, depth: before.split('(').length - before.split(')').length };
  });
}
