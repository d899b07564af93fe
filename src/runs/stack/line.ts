// The line: every finished change merged onto the tip, in the order in which they land. A change that merges and passes
// at its place in the line lands with one click.
import type { Change, Clash } from '../../core/changes';
import type { Contract } from '../../core/log/events';
import { codeIdOf, headOf, treeOf } from '../../git/objects';
import type { Board } from '../../store/board';
import { withChangesLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import { readWork, type Work } from '../change/work';
import type { Working } from '../jobs/job';
import { check, unsettledCommands } from '../landing/checks';
import { updateEvidence } from '../proof/kept';
import type { Trial } from '../proof/trial';
import { beneathOf, landingOrder, namesBeneath } from './beneath';
import { groundOf, ignoreConflictBeneath } from './ground';
import { Merges } from './merges';

export class Line {
  readonly ahead: Work[] = [];

  /** `trees` has the tip's, and one more for each change ahead. */
  private constructor(
    private readonly board: Board,
    private readonly tip: string | null,
    private readonly trees: string[],
    private readonly merges: Merges,
  ) {}

  static async empty(board: Board): Promise<Line> {
    const [tip, merges] = await Promise.all([headOf(personsCheckout(board)), Merges.read(board)]);
    return new Line(board, tip, [await treeOf(board, tip)], merges);
  }

  /** All that a new report would come after. */
  static async whole(board: Board): Promise<Line> {
    const line = await Line.empty(board);
    for (const { work } of landingOrder(board)) await line.add(work);
    return line;
  }

  /** Code that ran in its agent's sandbox is not run outside it before the person has asked. */
  get isSandboxed(): boolean {
    return this.ahead.some(({ sandboxed }) => sandboxed);
  }

  /** Whether the change is for this branch, and all that it stands on is ahead. */
  admits(work: Work): boolean {
    if (work.madeFor !== undefined && work.madeFor !== branchOf(personsCheckout(this.board).workDir)) return false;
    return beneathOf(this.board, work).every(
      ({ id, state }) => state === 'dropped' || state === 'uncommitted' || this.ahead.some(({ item }) => item === id),
    );
  }

  /** One that does not merge stays out. */
  async add(work: Work): Promise<void> {
    const merged = this.admits(work) ? await this.merge(work) : undefined;
    if (!merged || merged.conflicts.length) return;
    this.ahead.push(work);
    this.trees.push(merged.head);
  }

  /** What landing the change after the first `count` would commit. */
  private async merge({ change }: Work, count = this.ahead.length): Promise<Change & { conflicts: string[] }> {
    const base = this.trees[count]!;
    const { tree, conflicts } = change ? await this.merges.onto(change, base) : { tree: base, conflicts: [] };
    return { base, head: tree, conflicts };
  }

  /** Names no item where the change conflicts with the tip alone. */
  async conflictOf(work: Work): Promise<Clash | undefined> {
    const { conflicts } = await this.merge(work);
    if (!conflicts.length) return undefined;
    const beneath = beneathOf(this.board, work).map(({ id }) => id);
    const suspects = this.ahead
      .filter(({ item, paths }) => !beneath.includes(item) && paths.some((path) => conflicts.includes(path)))
      .map(({ item }) => item);
    const alone = await this.conflictsOn(work, []);
    const items: string[] = [];
    for (const suspect of suspects) if ((await this.conflictsOn(work, [suspect])) > alone) items.push(suspect);
    if (items.length || alone) return { items: items.length ? items : suspects, paths: conflicts };
    // A rename, or several changes together.
    return { items: this.ahead.map(({ item }) => item), paths: conflicts };
  }

  private async conflictsOn(work: Work, more: readonly string[]): Promise<number> {
    const ground = await groundOf(this.board, work.item, [...namesBeneath(work), ...more]).catch(ignoreConflictBeneath);
    return ground ? (await this.merges.onto(work.change!, ground.tree)).conflicts.length : 0;
  }

  /** The code at the change's place, and the commands that have not run on that. */
  async dueFor(work: Work, contract: Contract): Promise<{ change: Change; code: string; commands: string[] }> {
    const { base, head } = await this.merge(work);
    const code = await codeIdOf(this.board, head);
    const isKnown = base === head || work.inLine?.code === code;
    return { change: { base, head }, code, commands: isKnown ? [] : unsettledCommands(code, work, contract) };
  }

  /** Runs what is due, and keeps the result for the landing. */
  async check(work: Work, contract: Contract, working: Working): Promise<void> {
    const { change, code, commands } = await this.dueFor(work, contract);
    if (!commands.length) return;
    let items: string[] = [];
    const subject = { place: this.board, tip: this.tip, change, work };
    const checked = await check(subject, working, { contract, commands, code }, async (trial, command) => {
      items = await this.culprits(work, trial, command);
    });
    await withChangesLock(this.board, () => {
      if (readWork(this.board, work.item).change?.head === work.change?.head)
        updateEvidence(this.board, work.item, { inLine: { ...checked, head: work.change?.head ?? '', items } });
    });
  }

  /** Finds by halving how little of the line makes the command fail, so that the change stands on no more than it must. */
  private async culprits(work: Work, trial: Trial, command: string): Promise<string[]> {
    const beneath = beneathOf(this.board, work).map(({ id }) => id);
    const fewest = this.ahead.findLastIndex(({ item }) => beneath.includes(item)) + 1;
    let [low, high] = [fewest, this.ahead.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const passes = !(await trial.fill((await this.merge(work, middle)).head)) && (await trial.run(command)).passed;
      [low, high] = passes ? [middle + 1, high] : [low, middle];
    }
    return this.ahead.slice(high > fewest ? high - 1 : 0, high).map(({ item }) => item);
  }
}

/** What failed when the change, as it is, was last tried at its place. */
export function failureInLine({ inLine, change }: Work): Clash | undefined {
  if (inLine?.outcome !== 'failed' || inLine.head !== change?.head) return undefined;
  return { items: inLine.items, paths: [], failure: { command: inLine.command, tests: inLine.tests } };
}
