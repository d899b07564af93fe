// A scope's globs in plain words.
import { comparable, filledGlobs, matcher, normalizeGlob } from './globs';
import { plural, t } from './language';

function describeGlob(typed: string, files: readonly string[]): string {
  const glob = normalizeGlob(typed);
  const matched = files.filter(matcher([glob]));
  const { length } = matched;
  if (glob === '**' || glob === '**/*')
    return plural(length, 'every file of the project ({0} file)', 'every file of the project ({0} files)');
  const path = glob.replace(/\/\*\*(\/\*)?$/, '');
  const isPattern =
    /[*?{]/.test(path) || matched.some((file) => !comparable(`${file}/`).startsWith(comparable(`${path}/`)));
  if (isPattern && !length) return t('new files that match {0}', glob);
  if (isPattern) return plural(length, 'whatever matches {1} ({0} file)', 'whatever matches {1} ({0} files)', glob);
  if (!length)
    return path === glob && /\.[^/]+$/.test(path) ? t('one new file, {0}', path) : t('a new folder, {0}', path);
  if (matched.some((file) => comparable(file) === comparable(path))) return t('the file {0}', path);
  return plural(length, 'everything in {1} ({0} file)', 'everything in {1} ({0} files)', path);
}

function describeExclusion(typed: string, files: readonly string[]): string {
  const { length } = files.filter(matcher([typed]));
  const path = normalizeGlob(typed).replace(/\/\*\*(\/\*)?$/, '');
  return length > 1 ? t('but not {0} ({1} files)', path, length) : t('but not {0}', path);
}

/** One line for each glob, in their order. `files` are the project's today. */
export function describeScope(globs: readonly string[], files: readonly string[]): string[] {
  const lines = filledGlobs(globs).map((glob) =>
    glob.startsWith('!') ? describeExclusion(glob.slice(1), files) : describeGlob(glob, files),
  );
  return [...new Set(lines)];
}
