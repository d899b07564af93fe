import { mkdir, readdir, readFile, realpath } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import picomatch from 'picomatch';
import { explain } from '../core/refusal';
import type { LineHits, TestCase, TestSetup } from '../core/results';
import { stamp, statIfPresent } from '../store/files';
import { listFiles } from '../git/run';
import { locate, parseCoverage } from './coverage';
import { type OnFailure, parseJunit } from './junit';
import { PACKAGE_RESULTS } from './project';

type ResultFiles = Pick<TestSetup, 'junit' | 'coverage'>;

/** The result files that were there before a run, each with what tells whether it has been written since. */
export type Mark = Record<string, string>;

export interface Results {
  cases?: TestCase[];
  hits?: LineHits;
  /** The entries of `junit` that this run did not write, or that cannot be read. */
  unwritten: string[];
  problems: string[];
}

const MAX_MIB = 32;

const clean = (entry: string): string => posix.normalize(entry.replaceAll('\\', '/'));

/** Git cannot list these, because they are mostly in folders that it ignores. */
async function findFiles(workDir: string, entry: string): Promise<string[]> {
  const pattern = clean(entry);
  if (statIfPresent(resolve(workDir, pattern))?.isFile()) return [pattern];
  const { base, glob, isGlob } = picomatch.scan(pattern);
  if (!isGlob || !statIfPresent(resolve(workDir, base))) return [];
  const matches = picomatch(glob, { dot: true });
  const skipped = ['.git', 'node_modules'].filter((name) => !glob.includes(name));
  const found: string[] = [];
  const walk = async (folder: string, depth: number): Promise<void> => {
    for (const child of await readdir(resolve(workDir, base, folder), { withFileTypes: true })) {
      const path = posix.join(folder, child.name);
      if (child.isFile() && matches(path)) found.push(posix.join(base, path));
      if (child.isDirectory() && depth > 1 && !skipped.includes(child.name)) await walk(path, depth - 1);
    }
  };
  await walk('', glob.includes('**') ? Infinity : glob.split('/').length);
  return found.sort();
}

/** Call before a run. Makes the files' folders, which some runners do not. */
export async function prepareResultFiles(workDir: string, { junit, coverage }: ResultFiles): Promise<Mark> {
  const mark: Mark = {};
  for (const entry of [...junit, ...coverage]) {
    const { base, isGlob } = picomatch.scan(clean(entry));
    const folder = isGlob ? base : dirname(base);
    if (!/^(\.\.(\/|$)|\/|[a-z]:)/i.test(folder)) await mkdir(join(workDir, folder), { recursive: true });
    for (const path of await findFiles(workDir, entry)) {
      const stat = statIfPresent(resolve(workDir, path));
      if (stat) mark[path] = stamp(stat);
    }
  }
  return mark;
}

/** Parses each file that was written since `mark`. Undefined if there is none, or if one cannot be read. */
async function parseFresh<T>(
  workDir: string,
  entries: string[],
  mark: Mark,
  { problems, unwritten }: Pick<Results, 'problems' | 'unwritten'>,
  parse: (text: string, path: string) => Promise<T[]>,
): Promise<T[] | undefined> {
  const sizes = new Map<string, bigint>();
  for (const entry of entries) {
    let written = false;
    for (const path of await findFiles(workDir, entry)) {
      const stat = statIfPresent(resolve(workDir, path));
      if (!stat || stamp(stat) === mark[path]) continue;
      sizes.set(path, stat.size);
      written = true;
    }
    if (written) continue;
    problems.push(`This run did not write ${entry}.`);
    unwritten.push(entry);
  }
  const parsed: T[][] = [];
  for (const [path, size] of sizes) {
    try {
      if (size > MAX_MIB * 1024 * 1024) throw new Error(`it is over the limit of ${MAX_MIB} MiB`);
      parsed.push(await parse((await readFile(resolve(workDir, path), 'utf8')).trim(), path));
    } catch (error) {
      unwritten.push(path);
      problems.push(`${path} was not counted: ${explain(error).message.slice(0, 200)}`);
    }
  }
  // Part of the results would pass for all of them, and hide the failures in the rest.
  return parsed.length > 0 && parsed.length === sizes.size ? parsed.flat() : undefined;
}

/** Call after a run. A file that the run did not write is never counted. */
export async function readResults(
  workDir: string,
  { junit, coverage }: ResultFiles,
  mark: Mark,
  onFailure?: OnFailure,
): Promise<Results> {
  const roots = [resolve(workDir), await realpath(workDir)].map(clean);
  const results: Results = { problems: [], unwritten: [] };
  const cases = await parseFresh(workDir, junit, mark, results, async (text, report) => {
    // A package names its files from its own folder, so two packages may give a test the same name.
    const folder = report.slice(0, Math.max(0, report.indexOf(PACKAGE_RESULTS)));
    return (await parseJunit(text, roots, onFailure)).map((one) => ({ ...one, name: folder + one.name }));
  });
  if (cases) results.cases = cases;
  const covered = await parseFresh(workDir, coverage, mark, { ...results, unwritten: [] }, async (text, report) =>
    (await parseCoverage(text)).map((file) => ({ file, report })),
  );
  if (!covered) return results;
  const files = new Set(await listFiles(workDir));
  const hits: LineHits = new Map();
  for (const { file, report } of covered) {
    const path = locate(file, report, roots, files);
    if (!path) continue;
    const lines = hits.get(path) ?? new Map<number, number>();
    for (const [line, count] of file.lines) lines.set(line, (lines.get(line) ?? 0) + count);
    hits.set(path, lines);
  }
  if (hits.size > 0) results.hits = hits;
  else results.problems.push('The coverage results name no file of this project.');
  return results;
}
