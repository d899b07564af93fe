import picomatch from 'picomatch';

export type PathMatcher = (path: string) => boolean;

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

const MANIFESTS_OF_LOCK: Readonly<Record<string, readonly string[]>> = {
  'package-lock.json': ['package.json'],
  'npm-shrinkwrap.json': ['package.json'],
  'yarn.lock': ['package.json'],
  'pnpm-lock.yaml': ['package.json'],
  'bun.lock': ['package.json'],
  'bun.lockb': ['package.json'],
  'deno.lock': ['deno.json', 'deno.jsonc', 'package.json'],
  'Cargo.lock': ['Cargo.toml'],
  'poetry.lock': ['pyproject.toml'],
  'pdm.lock': ['pyproject.toml'],
  'uv.lock': ['pyproject.toml'],
  'Pipfile.lock': ['Pipfile'],
  'go.sum': ['go.mod'],
  'go.work.sum': ['go.work'],
  'Gemfile.lock': ['Gemfile'],
  'composer.lock': ['composer.json'],
  'mix.lock': ['mix.exs'],
  'pubspec.lock': ['pubspec.yaml'],
  'Podfile.lock': ['Podfile'],
  'Package.resolved': ['Package.swift'],
  'flake.lock': ['flake.nix'],
  'gradle.lockfile': ['build.gradle', 'build.gradle.kts'],
};

const MANIFESTS = new Map(Object.entries(MANIFESTS_OF_LOCK).map(([lock, names]) => [lock.toLowerCase(), names]));

/** A glob as a person typed it, in the form that paths have: from the root, with forward slashes. */
export function normalizeGlob(glob: string): string {
  return glob
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '')
    .replace(/\/+$/, '')
    .replace(/^\.?$/, '**');
}

/** A name as this system's disks compare it. macOS may store an accented letter as two characters. */
export function comparable(name: string): string {
  const composed = name.normalize();
  return IGNORES_CASE ? composed.toLowerCase() : composed;
}

function oneGlob(typed: string): PathMatcher {
  const glob = comparable(normalizeGlob(typed));
  // Web frameworks have names such as `[id]`, `[slug].tsx` and `(shop)`. Such a segment is a name, not a pattern.
  const pattern = glob
    .split('/')
    .map((segment) =>
      /^(\[.*\](\.[^*?]*)?|\(.*\)[^*?]*)$/.test(segment) ? segment.replace(/[[\]()]/g, '\\$&') : segment,
    )
    .join('/');
  const patterns = [pattern, `${pattern}/**`].slice(0, /\*$/.test(glob) ? 1 : 2);
  // The hook makes dozens for each call, and asks few of them.
  let matches: PathMatcher | undefined;
  return (given) => {
    const path = comparable(given);
    if (path.startsWith('../')) return false;
    return (
      path === glob || path.startsWith(`${glob}/`) || (matches ??= picomatch(patterns, { dot: true, flags: 's' }))(path)
    );
  };
}

/** Without the blanks that a hand-typed list may hold. */
export function filledGlobs(globs: readonly string[]): string[] {
  return globs.map((glob) => glob.trim()).filter((glob) => glob !== '' && glob !== '!');
}

function split(globs: readonly string[]): { included: PathMatcher; excluded: PathMatcher } {
  const typed = filledGlobs(globs);
  const any = (some: readonly string[]): PathMatcher => {
    const matchers = some.map(oneGlob);
    return (path) => matchers.some((matches) => matches(path));
  };
  const including = (some: readonly string[]): string[] => some.filter((glob) => !glob.startsWith('!'));
  const exclusions = typed.flatMap((glob, index): PathMatcher[] => {
    if (!glob.startsWith('!')) return [];
    const excludes = oneGlob(glob.slice(1));
    // A later glob that lies inside an exclusion is an exception to it. That is how a granted path opens one.
    const excepted = any(including(typed.slice(index + 1)).filter((later) => excludes(normalizeGlob(later))));
    return [(path) => excludes(path) && !excepted(path)];
  });
  return { included: any(including(typed)), excluded: (path) => exclusions.some((excludes) => excludes(path)) };
}

/** Matches root-relative paths with forward slashes. A folder covers what is under it, and `!` excludes. */
export function matcher(globs: readonly string[]): PathMatcher {
  const { included, excluded } = split(globs);
  return (path) => included(path) && !excluded(path);
}

/** As `matcher`, and a lock file goes with the manifest beside it, and a snapshot with its test. */
export function scopeMatcher(globs: readonly string[]): PathMatcher {
  const { included, excluded } = split(globs);
  return (path) => {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const name = path.slice(folder.length);
    const manifests = MANIFESTS.get(name.toLowerCase()) ?? [];
    const snapshotsTest = path.replace(/__snapshots__\/(.+)\.snap$/, '$1');
    const candidates = [path, snapshotsTest, ...manifests.map((manifest) => folder + manifest)];
    return !excluded(path) && candidates.some((candidate) => included(candidate) && !excluded(candidate));
  };
}
