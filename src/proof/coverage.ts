import { posix } from 'node:path';
import { belowRoot } from './project';
import { descendants, parseXml } from './xml';

export interface CoveredFile {
  /** As the report spells it. */
  path: string;
  /** Folders to which the report says that `path` may be relative. */
  sources: string[];
  lines: [line: number, hits: number][];
}

const LONGEST_GO_BLOCK = 10_000;

function parseLcov(text: string): CoveredFile[] {
  const files: CoveredFile[] = [];
  for (const [, path, line, hits] of text.matchAll(/^(?:SF:(.+)|DA:(\d+),(\d+))/gm)) {
    if (path) files.push({ path, sources: [], lines: [] });
    else files.at(-1)?.lines.push([Number(line), Number(hits)]);
  }
  return files;
}

async function parseCobertura(text: string): Promise<CoveredFile[]> {
  const report = (await parseXml(text)).children.find(({ tag }) => tag === 'coverage');
  if (!report?.children.some(({ tag }) => tag === 'packages')) throw new Error('it is not Cobertura XML');
  const sources = descendants(report, 'source').map((source) => source.text);
  return descendants(report, 'class').map(({ attributes, children }) => ({
    path: attributes.filename ?? '',
    sources,
    // The lines under <methods> repeat these.
    lines: children
      .filter(({ tag }) => tag === 'lines')
      .flatMap((lines) => lines.children)
      .map((line) => [Number(line.attributes.number), Number(line.attributes.hits) || 0]),
  }));
}

function parseGoProfile(text: string): CoveredFile[] {
  return [...text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$/gm)].map(([, path = '', first, last, hits]) => {
    const length = Math.min(Number(last) - Number(first) + 1, LONGEST_GO_BLOCK);
    return { path, sources: [], lines: Array.from({ length }, (_, offset) => [Number(first) + offset, Number(hits)]) };
  });
}

export async function parseCoverage(text: string): Promise<CoveredFile[]> {
  if (text.startsWith('<')) return parseCobertura(text);
  if (text.startsWith('mode: ')) return parseGoProfile(text);
  if (/^(SF|TN):/m.test(text)) return parseLcov(text);
  throw new Error(text ? 'it is not lcov, Cobertura or a Go cover profile' : 'it is empty');
}

/** Finds the file of the tree that a report means. `roots` are the spellings of the tree's location. */
export function locate(covered: CoveredFile, report: string, roots: string[], files: Set<string>): string | undefined {
  const slashed = (path: string): string => posix.normalize(path.replaceAll('\\', '/'));
  const isAbsolute = (path: string): boolean => /^([a-z]:)?\//i.test(path);
  const inTree = (path: string): string => belowRoot(path, roots) ?? path;
  const path = slashed(covered.path);
  // A package of a monorepo writes paths from its own folder, which lies above its report.
  const above = report.split('/').map((_, depth, parts) => parts.slice(0, -depth - 1).join('/'));
  const bases = isAbsolute(path) ? [''] : [...covered.sources.map(slashed), ...above];
  const exact = bases.map((base) => inTree(posix.join(base, path))).find((candidate) => files.has(candidate));
  // A file that is named by its place in this tree but is not listed is ignored, such as build output.
  if (exact || inTree(path) !== path || /(^|\/)(node_modules|site-packages|\.\.)\//.test(path)) return exact;
  // Left are a container's path or a Go import path, which end in ours, and a path from a source folder, which ours ends in.
  const parts = path.split('/');
  const foreign = isAbsolute(path) || path.endsWith('.go');
  if (foreign) return parts.map((_, skip) => parts.slice(skip).join('/')).find((tail) => files.has(tail));
  const longer = [...files].filter((file) => file.endsWith(`/${path}`));
  return longer.length === 1 ? longer[0] : undefined;
}
