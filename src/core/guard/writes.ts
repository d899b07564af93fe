import { matcher, normalizeGlob, scopeMatcher } from '../globs';
import { isProse } from '../prose';
import type { Discard, Write } from './action';
import { denials } from './denials';
import type { Facts, Location, Uncommitted } from './facts';
import { type Denial, firstDenial, type GuardedRun, type Situation } from './situation';

function inWorktree({ zone }: Location): boolean {
  return zone === 'root' || zone === 'beside-root';
}

function shown(location: Location): string {
  return inWorktree(location) ? location.relative || '.' : location.absolute;
}

function leadsIntoScope(folder: string, run: GuardedRun): boolean {
  const bases = run.scope.map((glob) => `${normalizeGlob(glob)}/`.replace(/[*?[{(].*/, ''));
  return bases.some((base) => base.startsWith(`${folder}/`) || `${folder}/`.startsWith(base));
}

/** What tools make again by themselves. Anything else that git ignores may be somebody's only copy. */
const REGENERATED = new RegExp(
  String.raw`(^|/)(node_modules|dist|build|out|target|bin|obj|coverage|htmlcov|vendor|tmp|temp|logs?|gen|generated|test-results|` +
    String.raw`\.?venv|__pycache__|[^/]*\.egg-info|\.[\w-]*cache|\.(next|nuxt|turbo|svelte-kit|gradle|tox|nyc_output|coverage|DS_Store)|` +
    String.raw`\.gateboard/results)(/|$)|\.(log|tmp|pyc|o|class|tsbuildinfo|map|pid|tgz|vsix)$`,
  'i',
);

/**
 * Which files a chat may change. Commands may also write what git ignores; edit tools may not. Neither may destroy
 * uncommitted work that is not the run's own.
 */
export class WriteRules {
  private readonly isProtected;
  private readonly inScope;
  private readonly isTest;

  constructor(
    private readonly situation: Situation,
    private readonly facts: Facts,
    private readonly by: 'edit' | 'command',
  ) {
    this.isProtected = matcher(situation.protectedGlobs.map(facts.fold));
    this.inScope = scopeMatcher(situation.run?.scope.map(facts.fold) ?? []);
    this.isTest = matcher(situation.run?.testGlobs.map(facts.fold) ?? []);
  }

  write(write: Write): Denial | undefined {
    const location = this.facts.locate(write.path, write.how === 'remove');
    const closed = this.closed(location);
    if (closed) return closed;
    switch (write.how) {
      case 'write':
        return this.file(location) ?? this.onlyCopy(location);
      case 'replace':
        return this.file(location) ?? this.destruction(location);
      case 'remove':
        return this.removal(location) ?? this.destruction(location);
      case 'copy':
        return this.copy(location, write.from);
      case 'make-folder':
        return this.by === 'edit' ? this.folder(location) : undefined;
      case 'within':
        return undefined;
    }
  }

  discard(discard: Discard): Denial | undefined {
    const lost = this.facts
      .uncommitted(discard.cwd, discard.pathspecs)
      .filter(({ tracked }) => (tracked ? discard.tracked : discard.untracked))
      .map(({ path }) => this.facts.locate(path, true));
    const board = lost.find((location) => location.zone === 'board');
    if (board) return denials.discardsBoard(board.relative);
    const { run, paused } = this.situation;
    const inRepository = this.facts.locate(discard.cwd).zone !== 'outside';
    // All worktrees share the person's stash.
    if (discard.stashed && run && !paused && inRepository) return denials.historyInRun(run);
    const judgeOne = (location: Location): Denial | undefined =>
      (discard.stashed ? undefined : this.file(location, false)) ?? this.othersWork(location);
    const ignored = discard.ignored ? this.facts.ignored(discard.cwd, discard.pathspecs) : [];
    return (
      firstDenial(lost, (location) => (this.undoes(location) ? undefined : judgeOne(location))) ??
      firstDenial(ignored, (path) => this.ignoredLoss(this.facts.locate(path, true)))
    );
  }

  private ignoredLoss(location: Location): Denial | undefined {
    const holdsSettings = !this.situation.paused && this.facts.closedUnder(location) === 'user-settings';
    return holdsSettings ? denials.userSettings(location.absolute) : this.onlyCopy(location, true);
  }

  /** In a tree of its own, all that is uncommitted is the run's to undo. */
  private undoes(location: Location): boolean {
    const { relative, absolute } = location;
    const { run, strayed } = this.situation;
    if (this.by !== 'command' || !inWorktree(location)) return false;
    return (
      Boolean(strayed?.includes(relative)) ||
      (this.isAlone() && run?.suspended === undefined && this.uncommittedAt(absolute).length > 0)
    );
  }

  private isAlone(): boolean {
    const { run } = this.situation;
    return run?.kind === 'implement' && run.apart && run.elsewhere === undefined;
  }

  private needsNoRun(): boolean {
    return !this.situation.run && !this.situation.requireClaim;
  }

  /** Whether the person's own work may lie there, and is to be protected. */
  private isShared(location: Location): boolean {
    return !this.situation.paused && !this.isAlone() && inWorktree(location);
  }

  private uncommittedAt(absolute: string): Uncommitted[] {
    return this.facts.kindOf(absolute)
      ? this.facts.uncommitted(absolute.replace(/[\\/][^\\/]*$/, ''), [`:(literal)${absolute}`])
      : [];
  }

  /** For a file that is known to be uncommitted. With no run and no need for one, nothing tells whose it is. */
  private othersWork(location: Location): Denial | undefined {
    const { ownFiles } = this.situation;
    const isFree =
      !this.isShared(location) || this.needsNoRun() || ownFiles?.includes(location.relative) || this.undoes(location);
    return isFree ? undefined : denials.othersWork(shown(location));
  }

  private onlyCopy(location: Location, isIgnored = false): Denial | undefined {
    const { facts } = this;
    const { run } = this.situation;
    const { absolute, relative } = location;
    if (!this.isShared(location) || this.needsNoRun() || REGENERATED.test(relative) || !facts.kindOf(absolute))
      return undefined;
    if (run && (facts.bornAt(absolute) >= run.startedAt || this.isNamed(relative))) return undefined;
    return isIgnored || facts.isIgnored(location) ? denials.onlyCopy(shown(location)) : undefined;
  }

  /** For a write that leaves nothing of what is at or under a path. */
  private destruction(location: Location): Denial | undefined {
    const { facts } = this;
    const { absolute, relative, isLink } = location;
    if (!this.isShared(location) || (REGENERATED.test(relative) && facts.isIgnored(location))) return undefined;
    const inside = !isLink && facts.kindOf(absolute) === 'folder' ? facts.ignored(absolute, ['.']) : [];
    return (
      this.onlyCopy(location) ??
      firstDenial(inside, (path) => this.onlyCopy(facts.locate(path, true), true)) ??
      firstDenial(this.uncommittedAt(absolute), ({ path }) => this.othersWork(facts.locate(path, true)))
    );
  }

  private isNamed(relative: string): boolean {
    return (
      this.situation.run?.scope.some((glob) => this.facts.fold(normalizeGlob(glob)) === this.facts.fold(relative)) ===
      true
    );
  }

  private closed(location: Location): Denial | undefined {
    if (location.zone === 'board') return denials.board(location.relative);
    if (this.situation.paused) return undefined;
    if (location.zone === 'git') return denials.git(location.relative);
    return location.zone === 'user-settings' ? denials.userSettings(location.absolute) : undefined;
  }

  private file(location: Location, mayBeIgnored = true): Denial | undefined {
    const closed = this.closed(location);
    if (closed || this.situation.paused || location.zone === 'outside') return closed;
    const guarded = this.guarded(location);
    if (guarded) return guarded;
    const denial = this.rights(location);
    return denial &&
      this.by === 'command' &&
      mayBeIgnored &&
      this.situation.run?.elsewhere === undefined &&
      this.facts.isIgnored(location)
      ? undefined
      : denial;
  }

  /** Hook settings and protected paths, which no glob opens. */
  private guarded(location: Location): Denial | undefined {
    const path = this.facts.fold(location.relative);
    const isSetting = this.facts.hookSettings.some((setting) => `/${path}/`.includes(`/${setting}/`));
    if (!isSetting && !(location.zone === 'root' && this.isProtected(path))) return undefined;
    if (this.isNamed(path)) return undefined;
    return denials.needsNaming(shown(location), isSetting ? 'a setting for agent hooks' : 'protected');
  }

  private rights(location: Location, isFolder = false): Denial | undefined {
    const { run } = this.situation;
    if (location.zone === 'main-worktree') return denials.mainWorktree(location.absolute);
    if (this.needsNoRun()) return undefined;
    if (location.zone === 'beside-root') return denials.besideRoot(location.relative);
    if (!run) return denials.noRun(shown(location), this.situation.runElsewhere);
    if (run.elsewhere !== undefined) return denials.otherTree(location.absolute, run);
    if (run.suspended !== undefined) return denials.suspended(run);
    if (isFolder) return leadsIntoScope(location.relative, run) ? undefined : denials.outOfScope(shown(location), run);
    const path = this.facts.fold(location.relative);
    if (!this.inScope(path)) return denials.outOfScope(shown(location), run);
    return run.testsOnly && !this.isTest(path) && !isProse(path) ? denials.testsFirst(shown(location), run) : undefined;
  }

  private folder(location: Location): Denial | undefined {
    return this.situation.paused || location.zone === 'outside' ? undefined : this.rights(location, true);
  }

  private removal(location: Location): Denial | undefined {
    const { facts, situation } = this;
    const closed = facts.closedUnder(location);
    if (closed === 'board') return denials.board(`under ${shown(location)}`);
    if (situation.paused) return undefined;
    if (closed) return denials.userSettings(location.absolute);
    if (location.zone === 'outside' || this.undoes(location)) return undefined;
    const kind = location.isLink ? 'file' : facts.kindOf(location.absolute);
    if (kind === 'file' || this.by === 'edit') return this.file(location);
    if (kind === undefined) return undefined;
    // Personal hook settings are often ignored by git, so git would not list them.
    const settings = facts.hookSettings
      .map((setting) => `${location.absolute}/../${setting}`)
      .filter((path) => facts.kindOf(path) === 'file')
      .map((path) => facts.locate(path, true))
      .filter(({ relative }) => relative.startsWith(`${location.relative}/`));
    const files = facts.unignoredFiles(location.absolute).map((path) => facts.locate(path, true));
    return firstDenial([...settings, ...files], (file) => this.file(file, false));
  }

  private copy(location: Location, from: string): Denial | undefined {
    const { facts } = this;
    if (facts.kindOf(from) !== 'folder') return this.file(location) ?? this.destruction(location);
    // git can tell that a folder which is not there yet is ignored only from a path inside it.
    const isFree = location.zone === 'outside' || facts.isIgnored(facts.locate(`${location.absolute}/any file`));
    if (isFree && !facts.closedUnder(location)) return undefined;
    return firstDenial(facts.contents(from), (name) => {
      const target = facts.locate(`${location.absolute}/${name}`);
      return this.file(target) ?? this.destruction(target);
    });
  }
}
