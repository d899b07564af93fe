import fs from 'node:fs';

/** The lines of shell-cases.txt, each with its heading. */
export function shellCases() {
  let heading;
  const lines = fs.readFileSync(new URL('shell-cases.txt', import.meta.url), 'utf8').split(/\r?\n/);
  return lines.flatMap((line) => {
    const words = /^\[(\w+) (\w+) (\w+)\]$/.exec(line);
    if (words) heading = words.slice(1);
    if (words || line === '' || line.startsWith('#')) return [];
    const [tool, situation, expected] = heading;
    return { tool, situation, expected, line, command: line.replaceAll('⏎', '\n') };
  });
}
