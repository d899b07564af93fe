// Who changed a file since a run's worktree was last looked at.
//
// In a tree of its own, the run did. In the person's checkout only the hook can tell: it copies a file before and after
// each of the chat's edits, and has the worktree looked at before and after each command. The editor copies what the
// person saves. What changes while no call of the chat is under way is the person's. What a slow command that the guard
// cannot read leaves behind could be either's, and is left out of the change until the person takes it in.
import fs from 'node:fs';
import { type FileChange, isOnBoard, isUnder, sameVersion, type Version } from '../../core/changes';
import { matcher, type PathMatcher, scopeMatcher } from '../../core/globs';
import { orNothing } from '../../core/or-nothing';
import { isLog, isWrittenByTests } from '../../core/test-files';
import type { WhyBeside } from '../../core/views/review';
import { readVersion, writeBlob } from '../../git/objects';
import { onDisk } from '../../git/paths';
import { holdsInlineSnapshots } from '../../proof/inline-snapshots';
import { isDependencyFile } from '../../proof/setup-preset';
import { callsOf, type WatchedCall } from '../../store/baselines';
import { chatOfRun } from '../../store/chats';
import { changedAt } from '../../store/files';
import { contentMark, copyName, type JournalEntry, keepCopy, readJournal } from '../../store/journal';
import type { Lease } from '../../store/leases';
import { localPath } from '../../store/local-state';
import type { Place } from '../../store/place';
import { jobOf } from '../jobs/records';
import { readWork } from './work';

/** `nobody` is git, or Gateboard itself. */
type Author = 'run' | 'nobody' | Extract<WhyBeside, 'person' | 'unsure' | 'outside' | 'litter'>;

type Sighting = Extract<JournalEntry, { kind: 'editing' | 'edited' | 'save' }>;

/** A person is not expected to save a file, outside the editor, within a command as short as this. */
const SHORT_COMMAND_MS = 1000;
/** How long an edit that was let through may take to reach the disk, where no hook has seen it there. */
export const EDIT_LASTS_MS = 60_000;
/** The same, once its tool has answered: an editor saves an agent's edit a moment later. */
const SAVE_LASTS_MS = 10_000;

/** How long the hook may take to hear that an edit was made. One of which it never hears was declined, or failed. */
const ANSWER_LASTS_MS = 5000;

/** Whether a command can be held to have changed a file that changed while it ran. */
export function isCommandsWork(call: WatchedCall, path: string): boolean {
  if (call.paths.some((named) => isUnder(path, named))) return true;
  return call.beyond !== 'nothing' && !call.lingers && (call.endedAt ?? Date.now()) - call.at <= SHORT_COMMAND_MS;
}

export class Authorship {
  readonly readUntil = Date.now();
  readonly guarded: boolean;
  private readonly calls: WatchedCall[];
  private readonly testing: boolean;
  private readonly beside: Record<string, WhyBeside>;
  private readonly inScope: PathMatcher;
  private readonly isResult: PathMatcher;
  private readonly sightings = new Map<string, Sighting[]>();
  private readonly answered = new Set<string>();
  private readonly moved = new Set<string>();
  private readonly handled: string[] = [];

  constructor(
    private readonly place: Place,
    private readonly lease: Lease,
    private readonly since: number,
    private readonly owned: ReadonlySet<string>,
    watched: boolean,
  ) {
    const chat = watched ? chatOfRun(place, lease.run) : undefined;
    const { scope = [], junit = [], coverage = [] } = lease.contract ?? {};
    this.guarded = chat !== undefined;
    this.calls = chat === undefined ? [] : callsOf(place, chat);
    this.testing = jobOf(place, lease.item)?.stage === 'testing';
    this.beside = this.testing ? readWork(place, lease.item).beside : {};
    this.inScope = scopeMatcher(scope);
    this.isResult = matcher([...junit, ...coverage]);
    for (const entry of lease.apart ? [] : readJournal(place, since - EDIT_LASTS_MS)) {
      if (entry.at > this.readUntil) continue;
      if (entry.kind === 'moved' && entry.at > since) this.moved.add(entry.path);
      if (entry.kind === 'handled' && entry.at > since) this.handled.push(entry.path);
      const isOurs = 'chat' in entry ? entry.chat === chat : 'worktree' in entry && entry.worktree === lease.worktree;
      if (isOurs && entry.kind === 'edited') this.answered.add(entry.call);
      if (isOurs && this.guarded && !isOnBoard(entry.path))
        this.sightings.set(entry.path, [...(this.sightings.get(entry.path) ?? []), entry as Sighting]);
    }
  }

  /** The files that the chat's edit tools have been at. */
  editedPaths(): string[] {
    const isEdit = ({ kind, at }: Sighting): boolean => kind !== 'save' && at > this.since;
    return [...this.sightings].flatMap(([path, seen]) => (seen.some(isEdit) ? path : []));
  }

  /** Whether a file has only just changed under an edit whose tool has not answered yet. */
  awaitsAnswer(): boolean {
    return [...this.sightings].some(([path, seen]) => {
      const open = seen.findLast((one) => this.isUnanswered(one));
      const changed = open ? changedAt(onDisk(this.place, path)) : 0;
      return open && Date.now() - Math.min(changed, open.at + EDIT_LASTS_MS) < ANSWER_LASTS_MS;
    });
  }

  /** Splits what happened to a file into steps, each with its author. `arrived` is what git alone made of it. */
  async stepsOf(change: FileChange, arrived: Version | null | undefined): Promise<(FileChange & { author: Author })[]> {
    const { path } = change;
    const marks: { copy: string; author: Author }[] = [];
    let edit: { until: number; copy?: string; savesLate: boolean } | undefined;
    for (const { kind, at, copy } of this.sightings.get(path)?.filter((one) => !this.isUnanswered(one)) ?? []) {
      const editing = kind === 'edited' || (edit !== undefined && at <= edit.until);
      const author = editing ? 'run' : kind === 'save' ? 'person' : this.otherwise(change);
      if (at > this.since && copy !== undefined && copy !== marks.at(-1)?.copy) {
        if (marks.at(-1)?.author === author) marks.pop();
        marks.push({ copy, author });
      }
      const savesLate: boolean = edit !== undefined && edit.savesLate && at <= edit.until;
      if (kind === 'editing') edit = { until: at + EDIT_LASTS_MS, copy, savesLate };
      if (kind === 'edited') {
        // What an editor has put on disk by now may be an earlier edit, or a new file that is still empty.
        const mayFollow: boolean = savesLate || [undefined, edit?.copy, copyName(Buffer.alloc(0))].includes(copy);
        edit = mayFollow ? { until: at + SAVE_LASTS_MS, savesLate: true } : undefined;
      }
    }
    const lastly = edit && changedAt(onDisk(this.place, path)) <= edit.until ? 'run' : this.otherwise(change);
    const steps: (FileChange & { author: Author })[] = [];
    let { before } = change;
    for (const { copy, author } of marks) {
      const after = await this.versionOf(change, copy);
      if (after === undefined) continue;
      steps.push({ path, before, after, author });
      before = after;
    }
    if (arrived !== undefined && (!steps.length || sameVersion(arrived, change.after))) {
      steps.push({ path, before, after: arrived, author: 'nobody' });
      before = arrived;
    }
    return [...steps, { path, before, after: change.after, author: lastly }].filter(
      (step) => !sameVersion(step.before, step.after),
    );
  }

  /** Who made a change that neither an edit tool nor the editor made. */
  otherwise({ path, before }: Pick<FileChange, 'path' | 'before'>): Author {
    if (isOnBoard(path) || this.isResult(path) || this.moved.has(path)) return 'nobody';
    const open = this.inScope(path) || this.owned.has(path);
    if (this.testing && open && isWrittenByTests(path)) return 'run';
    if (this.testing && this.owned.has(path) && holdsInlineSnapshots(this.place.workDir, path)) return 'run';
    const named = this.calls.some((call) => call.paths.some((folder) => isUnder(path, folder)));
    const sees = this.guarded && !this.lease.apart;
    // A suite writes its litter anew at each run, and its log also when the agent runs it.
    const littered = this.testing ? !before || (this.beside[path] === 'litter' && !this.owned.has(path)) : false;
    if ((littered || isLog(path)) && !(sees && named)) return 'litter';
    if (this.lease.apart) return 'run';
    if (!this.guarded) return open ? 'run' : 'outside';
    const suspects = this.calls.filter(({ beyond }) => beyond === 'anything');
    if (this.handled.some((folder) => isUnder(path, folder)) || !(named || suspects.length || this.testing))
      return 'person';
    if (!open) return 'outside';
    const expected = suspects.length > 0 && (this.owned.has(path) || isDependencyFile(path));
    return named || expected || suspects.some((call) => isCommandsWork(call, path)) ? 'run' : 'unsure';
  }

  private isUnanswered(sighting: Sighting): boolean {
    if (sighting.kind !== 'editing' || this.answered.has(sighting.call)) return false;
    const edits = this.sightings.get(sighting.path)?.filter(({ kind }) => kind !== 'save') ?? [];
    return edits[edits.indexOf(sighting) + 1]?.kind !== 'edited';
  }

  /** Nothing, for a copy that is gone. */
  private async versionOf({ path, before, after }: FileChange, copy: string): Promise<Version | null | undefined> {
    const { place } = this;
    if (!copy) return null;
    if (after && copy === keepCopy(place, onDisk(place, path))) return after;
    const content = orNothing(() => fs.readFileSync(localPath(place, 'copy', copy)));
    if (!content) return undefined;
    // Git keeps the line ends of a file that was committed with CRLF, which it cannot tell from a copy.
    if (
      before &&
      contentMark((await readVersion(place, before)).toString('latin1')) === contentMark(content.toString('latin1'))
    )
      return before;
    return { blob: await writeBlob(place, path, content), mode: (before ?? after)?.mode ?? '100644' };
  }
}
