// Which lines and which tests a commit changes. It reads by indentation, so that it shares no rule with the proof.
import path from 'node:path';
import type { Project } from '../../test/support/project';

export const CODE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;

const DECLARATIONS = [
  /^\s*(?:await )?(?:t\.)?(?:test|it|describe|suite)(?:\.\w+)*(?:\(.*\))?\(\s*(?<quote>['"`])(?<name>(?:\\.|(?!\$\{).)+?)\k<quote>\s*,/,
  /^\s*\]\)\(\s*(?<quote>['"`])(?<name>.+?)\k<quote>\s*,/,
  /^\s*(?:async )?def (?<name>test\w*)/,
  /^func (?<name>(?:Test|Example|Fuzz)\w*)\(/,
];
const DEFINITION = /^\s*(?:export )?(?:(?:const|let|var|function|def|func|class) (\w+)|(\w+) = )/;
const OPENS_NOTHING = /^\s*($|[)\]}]+[;,]?\s*$|\/\/|#|\/?\*)/;

/** The first and last line of each stretch that the file has new between two commits. */
export function changedRanges(project: Project, from: string, to: string, file: string): [number, number][] {
  const diff = project.git('diff', '-U0', '--no-renames', from, to, '--', file);
  return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? /gm)]
    .filter(([, , count]) => count !== '0')
    .map(([, first, count = '1']) => [Number(first), Number(first) + Number(count) - 1]);
}

function declaredAt(lines: string[], index: number): string | undefined {
  const line = lines[index] ?? '';
  // A decorator or a table of cases stands before the name, and a formatter may move a long title to the next line.
  const standsBefore = /^\s*(@|(test|it|describe)\.each\(\[$)/.test(line);
  const candidates = standsBefore ? lines.slice(index) : [line, line.endsWith('(') ? line + lines[index + 1] : ''];
  for (const text of candidates) {
    const name = DECLARATIONS.map((pattern) => pattern.exec(text)?.groups?.name).find(Boolean);
    if (name) return name.replace(/\\(['"`\\])/g, '$1');
  }
  return undefined;
}

/** A line, and then the lines that open the blocks around it. */
function outwards(lines: string[], index: number): number[] {
  const chain: number[] = [];
  let depth = Infinity;
  for (let at = index; at >= 0; at--) {
    const line = lines[at] ?? '';
    if (OPENS_NOTHING.test(line) || line.search(/\S/) >= depth) continue;
    chain.push(at);
    depth = line.search(/\S/);
  }
  return chain;
}

function testAround(lines: string[], index: number): string | undefined {
  return outwards(lines, index)
    .map((at) => declaredAt(lines, at))
    .find(Boolean);
}

/** The tests that use the table or the helper which holds this line. */
function usersOf(lines: string[], index: number): (string | undefined)[] {
  const [, declared, assigned] = DEFINITION.exec(lines[outwards(lines, index).at(-1) ?? index] ?? '') ?? [];
  const name = declared ?? assigned;
  if (!name) return [];
  return lines.flatMap((line, at) => (line.split(/\W+/).includes(name) ? testAround(lines, at) : []));
}

function linesOf(project: Project, commit: string, file: string): string[] {
  return project.git('show', `${commit}:${file}`).split(/\r?\n/);
}

/** The tests of the files that name this data file, or else the nearest folder above it. */
function readersOf(project: Project, commit: string, data: string): string[] {
  const files = project.git('ls-tree', '-r', '-z', '--name-only', commit).split('\0');
  const tests = files.filter((file) => CODE.test(file) && /test|spec/.test(file));
  const texts = tests.map((file) => linesOf(project, commit, file));
  for (let above = data; above !== '.'; above = path.posix.dirname(above)) {
    const name = path.posix.basename(above);
    const readers = texts.filter((lines) => lines.some((line) => line.split(/["'`/]/).includes(name)));
    if (readers.length) return readers.flatMap((lines) => lines.flatMap((_, at) => declaredAt(lines, at) ?? []));
  }
  return [];
}

/** Where it changes no test itself, the tests that use the helpers, tables or data files that it changes. */
export function changedTests(project: Project, commit: string, files: string[]): string[] {
  const direct = new Set<string | undefined>();
  const indirect = new Set<string | undefined>();
  for (const file of files.filter((name) => CODE.test(name))) {
    const ranges = changedRanges(project, `${commit}^`, commit, file);
    const lines = ranges.length ? linesOf(project, commit, file) : [];
    for (const [first, last] of ranges) {
      for (let index = first - 1; index < last; index++) {
        if (OPENS_NOTHING.test(lines[index] ?? '')) continue;
        const name = testAround(lines, index);
        if (name) direct.add(name);
        else for (const user of usersOf(lines, index)) indirect.add(user);
      }
    }
  }
  const data = direct.size ? undefined : files.find((file) => !CODE.test(file));
  for (const reader of data ? readersOf(project, commit, data) : []) indirect.add(reader);
  return [...(direct.size ? direct : indirect)].filter((name) => name !== undefined);
}
