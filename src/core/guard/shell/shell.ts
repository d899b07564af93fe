import { posix } from 'node:path';
import { type HistoryChange, isAbsolute, pathFrom, type ShellCommand, type ShellEffects, type Write } from '../action';
import type { DiskFacts } from '../facts';

/** Stands in a word for whatever only running the command would tell. No real word can hold it. */
export const UNKNOWN = '\0';

export function isKnown(word: string): boolean {
  return !word.includes(UNKNOWN);
}

export function programName(path: string): string {
  return path.replace(/^.*[\\/]|\.(exe|cmd|bat|ps1)$/gis, '').toLowerCase();
}

/** The path, or else the deepest folder of it that can be told. */
function knownPart(path: string): string {
  return isKnown(path) ? path : path.slice(0, path.indexOf(UNKNOWN)).replace(/[^/]*$/, '');
}

const DEVICE = /^\/dev\/(null|stdin|stdout|stderr)$/;
const SHELLS_OWN = /^([?#_\d]|PSITEM|TRUE|FALSE|LASTEXITCODE)$/;

/** What a program does with its arguments and its input. It returns its output where that can be told. */
export type Program = (args: string[], shell: Shell, input: string) => string | void;

/** What all the shells of one command line share. */
export interface Analysis {
  facts: DiskFacts;
  effects: ShellEffects;
  programsStarted: number;
  madeFolders: Set<string>;
  /** What `git add` has been given so far. */
  staged: HistoryChange[];
  gitAliases: Map<string, string>;
  runScript(text: string, dialect: ShellCommand['dialect'], shell: Shell): string;
  runProgram(words: string[], shell: Shell, input: string): string;
}

/** The state of one imagined shell. */
export class Shell {
  constructor(
    readonly analysis: Analysis,
    public cwd: string,
    readonly variables = new Map<string, string>([['HOME', '~']]),
    readonly folderStack: string[] = [],
  ) {}

  child(): Shell {
    return new Shell(this.analysis, this.cwd, new Map(this.variables), [...this.folderStack]);
  }

  variable(name: string): string {
    if (name.toUpperCase() === 'PWD') return this.cwd;
    if (!this.variables.has(name) && !SHELLS_OWN.test(name)) this.doesMore(`use $${name}, which the guard cannot see`);
    return this.variables.get(name) ?? UNKNOWN;
  }

  doesMore(what: string): void {
    this.analysis.effects.beyondReading ??= what;
  }

  /** A word that names nothing on the disk is some other kind of argument. */
  read(words: readonly string[]): void {
    const { facts, effects } = this.analysis;
    if (!isKnown(this.cwd)) return this.doesMore('read in a folder that the guard cannot tell');
    for (const path of words.map((word) => knownPart(this.path(word))))
      if (path && !DEVICE.test(path) && facts.kindOf(path)) effects.reads.push(path);
  }

  path(word: string): string {
    return word.startsWith(UNKNOWN) ? UNKNOWN : pathFrom(this.cwd, word);
  }

  /** A shell's `cd` takes `..` by name, not through links. */
  enter(folder: string): this {
    const target = folder === '-' ? this.variable('OLDPWD') : this.path(folder);
    this.variables.set('OLDPWD', this.cwd);
    this.cwd = isKnown(target) && target.startsWith('/') ? posix.normalize(target) : target;
    return this;
  }

  isFolder(word: string): boolean {
    const path = this.path(word);
    if (word.endsWith('/') || this.analysis.madeFolders.has(posix.join(path, '.'))) return true;
    return isKnown(path) && this.analysis.facts.kindOf(path) === 'folder';
  }

  change(how: Exclude<Write['how'], 'copy'>, words: readonly (string | undefined)[]): void {
    for (const word of words) {
      if (!word) continue;
      const path = this.path(word);
      if (how === 'make-folder') this.analysis.madeFolders.add(posix.join(path, '.'));
      this.record({ how, path });
    }
  }

  copy(source: string, target: string): void {
    const from = this.path(source);
    const path = this.path(target);
    this.record(isKnown(from) ? { how: 'copy', path, from } : { how: 'write', path });
  }

  private record(write: Write): void {
    const { writes, opaqueIn } = this.analysis.effects;
    if (DEVICE.test(write.path)) return;
    this.doesMore('write files');
    const path = knownPart(write.path);
    if (!isKnown(write.path) || write.how === 'within') opaqueIn.push('');
    if (isKnown(write.path)) writes.push(write);
    else if (isAbsolute(path)) writes.push({ how: 'within', path });
  }
}
