// What a victim is killed in, and what is then tried again.
import { cardOf } from '../../src/core/item';
import { release } from '../../src/operations/agent/release';
import { callFrom } from '../../src/operations/call';
import { moveChange } from '../../src/operations/person/change';
import { commitBoard } from '../../src/operations/person/commit-board';
import { confirmDone } from '../../src/operations/person/done';
import { move } from '../../src/operations/person/move';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { runTool } from '../../src/operations/tool-input';
import { requireItem } from '../../src/store/item';
import { personWith } from '../../src/store/seals';

export interface Task {
  verb: 'release' | 'set-aside' | 'bring-back' | 'drop' | 'land' | 'put' | 'commit-board';
  root: string;
  id: string;
  key: string;
}

export function perform({ verb, root, id, key }: Task): Promise<unknown> {
  const call = callFrom(root, { agent: 'Agent', programs: '', paged: false });
  const { board } = call;
  const [person, card] = [personWith('Owner', key), cardOf(requireItem(board, id), board)];
  if (verb === 'release') return runTool(release, call, { run: card.runs[0]?.run, reason: 'Stuck' });
  if (verb === 'land') return confirmDone(board, person, card);
  if (verb === 'commit-board') return commitBoard(board);
  if (verb === 'put') return putOnBranch(board, id);
  if (verb === 'drop') return move(board, person, { cards: [card], to: 'dropped', gesture: 'menu', note: 'No' });
  return moveChange(board, id, verb);
}
