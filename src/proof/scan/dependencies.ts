// Packages that a manifest names for the first time.
import { posix } from 'node:path';
import type { DiffFinding } from '../../core/findings/diff';
import type { Source } from '../syntax/parser';
import { findingAt } from './new-code';
import type { NewCode } from './new-code';
import { lineWith, settingsOf } from './settings';

const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)(?![\w.+-]*:)/gm;

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

/** The keys of tables such as `devDependencies` and `target.x.build-dependencies`. */
function tableKeys(source: Source): string[] {
  return settingsOf(source).flatMap(({ keys }) => {
    const table = keys.findIndex((key) => /^(dev|peer|optional|build)?-?dependencies$/i.test(key));
    return table < 0 || keys[0] === 'project' ? [] : (keys[table + 1] ?? []);
  });
}

function pythonProject(source: Source): string[] {
  const listed = settingsOf(source).filter(({ keys }) =>
    /^(project\.(optional-)?dependencies|dependency-groups(?!.*include-group)|tool\.uv\.dev-dependencies)/.test(keys.join('.')),
  );
  const names = [...tableKeys(source), ...listed.flatMap(({ value }) => captured(value, REQUIREMENT))];
  return names.filter((name) => name !== 'python');
}

const MANIFESTS: [path: RegExp, names: (source: Source) => string[]][] = [
  [/(^|\/)(package\.json|Cargo\.toml)$/, tableKeys],
  [/(^|\/)pyproject\.toml$/, pythonProject],
  [/(^|\/)([\w-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/, ({ text }) => captured(text, REQUIREMENT)],
  [/(^|\/)go\.mod$/, ({ text }) => captured(text, /^(?:require)?[ \t]+([\w.-]+\.\w+\/\S+) v\d(?!.*(?:indirect|=>))/gm)],
  [/(^|\/)pom\.xml$/, ({ text }) => captured(text, /<dependency>[^]*?<artifactId>\s*([^<\s]+)/g)],
  [
    /(^|\/)build\.gradle(\.kts)?$/,
    ({ text }) => captured(text, /^\s*\w*(?:implementation|api|only|processor)[\s(]+['"]([\w.-]+:[\w.-]+)/gim),
  ],
];

/** Python takes `Foo_Bar` and `foo-bar` for one package. */
function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

const LOCAL_SOURCE = /(?:"(?:file|link):|\bpath\s*=\s*"|=>\s+|^-e\s+|@ file:\/\/)((?:\.\.)?\/[^"\s]*)/;

function outsideSources(file: NewCode): DiffFinding[] {
  return [...file.fresh].flatMap((line) => {
    const folder = LOCAL_SOURCE.exec(file.lines[line - 1]!)?.[1];
    const leaves = folder && (posix.isAbsolute(folder) || posix.join(posix.dirname(file.path), folder).startsWith('../'));
    return leaves ? [findingAt(file, 'outside-import', line)] : [];
  });
}

export function scanDependencies(file: NewCode): DiffFinding[] {
  const namesIn = MANIFESTS.find(([path]) => path.test(file.path))?.[1];
  if (!namesIn) return [];
  const known = new Set((file.before ? namesIn(file.before) : []).map(canonicalName));
  const names = [...new Set(namesIn(file.after))].filter((name) => !known.has(canonicalName(name)));
  const findings = names.map((name) => findingAt(file, 'dependency', lineWith(file, `"${name}"`, name), name));
  return [...findings, ...outsideSources(file)];
}
