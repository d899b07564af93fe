import picomatch from 'picomatch';
import { isKnown, type Shell } from './shell';

export function escapeWildcards(text: string): string {
  return text.replace(/[\\*?[\]]/g, '\\$&');
}

function unescaped(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern.replace(/\\./gs, ''));
}

export function nameMatcher(pattern: string, options: { dot: boolean; nocase?: boolean }): (name: string) => boolean {
  const literalGroups = pattern.replace(/[(){}|]/g, '\\$&');
  return picomatch(literalGroups, { ...options, nonegate: true, noextglob: true, posix: true, windows: false });
}

/** The words that a pattern becomes: the paths it matches, or else itself. A backslash quotes the next character. */
export function expandWildcards(pattern: string, shell: Shell, dot = false): string[] {
  const word = unescaped(pattern);
  if (!hasWildcard(pattern) || !isKnown(shell.path(word))) return [word];
  const { facts } = shell.analysis;
  let found = [''];
  for (const [index, segment] of pattern.split('/').entries()) {
    const folders = index === 0 ? found : found.map((path) => `${path}/`);
    const matches = hasWildcard(segment) ? nameMatcher(segment, { dot }) : undefined;
    found = folders.flatMap((folder) => {
      const names = matches ? facts.names(shell.path(folder)).filter((name) => matches(name)) : [unescaped(segment)];
      return names.map((name) => folder + name);
    });
  }
  const existing = found.filter((path) => facts.kindOf(shell.path(path)));
  return existing.length > 0 ? existing : [word];
}
