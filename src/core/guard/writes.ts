import { matcher, normalizeGlob, scopeMatcher } from '../globs';
import type { Discard, Write } from './action';
import { denials } from './denials';
import type { Facts, Place } from './facts';
import { type Denial, firstDenial, type GuardedRun, type Situation } from './situation';

function shown(place: Place): string {
  return place.zone === 'root' || place.zone === 'beside-root' ? place.relative || '.' : place.absolute;
}

function leadsIntoScope(folder: string, run: GuardedRun): boolean {
  const bases = run.scope.map((glob) => `${normalizeGlob(glob)}/`.replace(/[*?[{(].*/, ''));
  return bases.some((base) => base.startsWith(`${folder}/`) || `${folder}/`.startsWith(base));
}

/** Which files a chat may change. Commands may also write what git ignores; edit tools may not. */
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
    const place = this.facts.locate(write.path, write.how === 'remove');
    const closed = this.closed(place);
    if (closed) return closed;
    switch (write.how) {
      case 'write':
        return this.file(place);
      case 'remove':
        return this.removal(place);
      case 'copy':
        return this.copy(place, write.from);
      case 'make-folder':
        return this.by === 'edit' ? this.folder(place) : undefined;
      case 'within':
        return undefined;
    }
  }

  discard(discard: Discard): Denial | undefined {
    const lost = this.facts
      .uncommitted(discard.cwd, discard.pathspecs)
      .filter(({ tracked }) => (tracked ? discard.tracked : discard.untracked))
      .map(({ path }) => this.facts.locate(path, true));
    const board = lost.find((place) => place.zone === 'board');
    if (board) return denials.discardsBoard(board.relative);
    return discard.stashed
      ? undefined
      : firstDenial(lost, (place) => (this.undoes(place) ? undefined : this.file(place, false)));
  }

  private undoes({ zone, relative }: Place): boolean {
    return this.by === 'command' && zone === 'root' && this.situation.strayed?.includes(relative) === true;
  }

  private closed(place: Place): Denial | undefined {
    if (place.zone === 'board') return denials.board(place.relative);
    if (this.situation.paused) return undefined;
    if (place.zone === 'git') return denials.git(place.relative);
    return place.zone === 'user-settings' ? denials.userSettings(place.absolute) : undefined;
  }

  private file(place: Place, mayBeIgnored = true): Denial | undefined {
    const closed = this.closed(place);
    if (closed || this.situation.paused || place.zone === 'outside') return closed;
    const guarded = this.guarded(place);
    if (guarded) return guarded;
    const denial = this.rights(place);
    return denial && this.by === 'command' && mayBeIgnored && this.facts.isIgnored(place) ? undefined : denial;
  }

  /** Hook settings and protected paths, which no glob opens. */
  private guarded(place: Place): Denial | undefined {
    const path = this.facts.fold(place.relative);
    const isSetting = this.facts.hookSettings.some((setting) => `/${path}/`.includes(`/${setting}/`));
    if (!isSetting && !(place.zone === 'root' && this.isProtected(path))) return undefined;
    if (this.situation.run?.scope.some((glob) => this.facts.fold(normalizeGlob(glob)) === path)) return undefined;
    return denials.needsNaming(shown(place), isSetting ? 'a setting for agent hooks' : 'protected');
  }

  private rights(place: Place, isFolder = false): Denial | undefined {
    const { run, requireClaim } = this.situation;
    if (place.zone === 'main-worktree') return denials.mainWorktree(place.absolute);
    if (!run && !requireClaim) return undefined;
    if (place.zone === 'beside-root') return denials.besideRoot(place.relative);
    if (!run) return denials.noRun(shown(place), this.situation.runElsewhere);
    if (run.suspended !== undefined) return denials.suspended(run);
    if (isFolder) return leadsIntoScope(place.relative, run) ? undefined : denials.outOfScope(shown(place), run);
    const path = this.facts.fold(place.relative);
    if (!this.inScope(path)) return denials.outOfScope(shown(place), run);
    return run.testsOnly && !this.isTest(path) ? denials.testsFirst(shown(place), run) : undefined;
  }

  private folder(place: Place): Denial | undefined {
    return this.situation.paused || place.zone === 'outside' ? undefined : this.rights(place, true);
  }

  private removal(place: Place): Denial | undefined {
    const { facts, situation } = this;
    const closed = facts.closedUnder(place);
    if (closed === 'board') return denials.board(`under ${shown(place)}`);
    if (situation.paused) return undefined;
    if (closed) return denials.userSettings(place.absolute);
    if (place.zone === 'outside' || this.undoes(place)) return undefined;
    const kind = place.isLink ? 'file' : facts.kindOf(place.absolute);
    if (kind === 'file' || this.by === 'edit') return this.file(place);
    if (kind === undefined) return undefined;
    // Personal hook settings are often ignored by git, so git would not list them.
    const settings = facts.hookSettings
      .map((setting) => `${place.absolute}/../${setting}`)
      .filter((path) => facts.kindOf(path) === 'file')
      .map((path) => facts.locate(path, true))
      .filter(({ relative }) => relative.startsWith(`${place.relative}/`));
    const files = facts.unignoredFiles(place.absolute).map((path) => facts.locate(path, true));
    return firstDenial([...settings, ...files], (file) => this.file(file, false));
  }

  private copy(place: Place, from: string): Denial | undefined {
    const { facts } = this;
    if (facts.kindOf(from) !== 'folder') return this.file(place);
    // git can tell that a folder which is not there yet is ignored only from a path inside it.
    const isFree = place.zone === 'outside' || facts.isIgnored(facts.locate(`${place.absolute}/any file`));
    if (isFree && !facts.closedUnder(place)) return undefined;
    return firstDenial(facts.contents(from), (name) => this.file(facts.locate(`${place.absolute}/${name}`)));
  }
}
