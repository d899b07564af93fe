// Runners and agents spell the name of one test in many ways. Here they are compared.
import type { DeclaredTest } from './proof';

const PLACEHOLDER = /\$\{[^}]*\}|%[sdifjop#$]|\$[a-z_][\w.]*/i;
const FILE = /^(.*?\.(?:[cm]?[jt]sx?|py|go|rs|java))(?::\d+)*(?=$|[\s:>#])/;

/** Every separator becomes one space. Go turns the spaces of a subtest into `_`. */
function plain(name: string): string {
  return name
    .replace(/[\s>›»:/\\._#$`'"]+/g, ' ')
    .trim()
    .toLowerCase();
}

function spellingsOf(name: string): string[] {
  return [...new Set([name, name.replace(/(\[.*\]|\([\w, [\]]*\)(\[\d+\])?|#\d+|::case_\d+\w*)$/s, '')].map(plain))];
}

function endsWith(whole: string, end: string): boolean {
  return ` ${whole}`.endsWith(` ${end}`);
}

function patternOf(titles: readonly string[]): string {
  const parts = titles.join(' ').split(PLACEHOLDER);
  return parts.map((part) => plain(part).replace(/[()[\]{}*+?^|]/g, '\\$&')).join('.*');
}

/** A suite has tens of thousands of names, and this quick look spares nearly all of them the full comparison. */
function hasAll(name: string, words: readonly string[]): boolean {
  const lower = name.toLowerCase();
  return words.every((word) => lower.includes(word));
}

interface Titles {
  /** For all its titles, then without the outermost, and so on. */
  patterns: RegExp[];
  /** Of its own title, which every pattern ends with. */
  words: string[];
}

const titlesRead = new WeakMap<DeclaredTest, Titles>();

function titlesOf(test: DeclaredTest): Titles {
  const { titles } = test;
  if (!titlesRead.has(test))
    titlesRead.set(test, {
      patterns: titles.map((_, at) => new RegExp(`(?:^| )${patternOf(titles.slice(at))}$`)),
      words: (titles.at(-1) ?? '').split(PLACEHOLDER).flatMap((part) => plain(part).split(' ')),
    });
  return titlesRead.get(test)!;
}

/** 0 where the name does not mean the test. Otherwise, the higher the more exactly it does. */
export function closeness(test: DeclaredTest, name: string): number {
  const { patterns, words } = titlesOf(test);
  if (!hasAll(name, words)) return 0;
  const file = FILE.exec(name)?.[1];
  const path = plain(test.path);
  if (file && !file.includes(' ') && /[/\\]|test|spec/i.test(file) && !test.titles.join().includes(file))
    if (!endsWith(path, plain(file)) && !endsWith(plain(file), path)) return 0;
  // A Go subtest that a table names belongs to the test that holds the table.
  const subtests = test.path.endsWith('.go')
    ? [...name.matchAll(/(?<=\bTest.*)\//g)].map(({ index }) => name.slice(0, index))
    : [];
  const own = test.titles.at(-1) ?? '';
  const isTemplate = PLACEHOLDER.test(own);
  const hasWords = /[\p{L}\d]/u.test(own.split(PLACEHOLDER).join(''));
  const scores = [...spellingsOf(name), ...subtests.map(plain)].flatMap((spelling, tried) =>
    patterns.map((pattern, dropped) => {
      const match = pattern.exec(spelling);
      if (!match) return 0;
      const front = spelling.slice(0, match.index).split(' ').filter(Boolean);
      const known = plain([test.path, ...test.titles.slice(0, dropped)].join(' ')).split(' ');
      const isPlaced = front.every((word) => known.includes(word));
      // In front of all its titles stands a package or a crate, or a group that its source does not show.
      const isSetOff =
        !/\.[cm]?[jt]sx?$/.test(test.path) || name.split(/ > |::|: /).some((part) => plain(part) === match[0].trim());
      // A helper may make a group of its own between those that the source shows.
      if (!isPlaced && dropped > 0 && isSetOff && !isTemplate && spelling.startsWith(`${plain(test.titles[0]!)} `))
        return 2;
      if (!isPlaced && (dropped > 0 || !(isSetOff || test.titles.length > 1))) return 0;
      if (isTemplate && !hasWords) return dropped > 0 && dropped === test.titles.length - 1 ? 0 : 1;
      return 2 + Number(isPlaced) + (dropped ? 0 : 2) + (tried ? 0 : 4) + (isTemplate ? 0 : 8);
    }),
  );
  return Math.max(0, ...scores);
}

/** Those that the name means most exactly. */
export function closestTo(name: string, tests: readonly DeclaredTest[]): DeclaredTest[] {
  const scores = tests.map((test) => closeness(test, name));
  const top = Math.max(1, ...scores);
  return tests.filter((_, at) => scores[at] === top);
}

/** Whether `name` is a group, a class or a file that holds the test. */
export function holds(name: string, { path, titles }: DeclaredTest): boolean {
  const files = [path, path.replace(/\.\w+$/, '')];
  return files.some((file) =>
    titles.some((_, depth) => endsWith(plain([file, ...titles.slice(0, depth)].join(' ')), plain(name))),
  );
}

/** The runner's cases that a typed name spells out, or else that stand in the group which it spells out. */
export function casesSpelled<T extends { name: string }>(name: string, all: readonly T[]): T[] {
  const typed = plain(name);
  if (!typed) return [];
  const words = typed.split(' ');
  const cases = all.filter((one) => hasAll(one.name, words));
  const beginnings = (full: string): string[] =>
    [...full.matchAll(/ > |::|\//g)].map(({ index }) => plain(full.slice(0, index)));
  const ends = (full: string): string[] => [
    full,
    ...[...full.matchAll(/ > |::|\//g)].map(({ index }) => full.slice(index)),
  ];
  const exact = cases.filter((one) => ends(one.name).some((end) => spellingsOf(end).includes(typed)));
  return exact.length ? exact : cases.filter((one) => beginnings(one.name).some((group) => endsWith(group, typed)));
}
