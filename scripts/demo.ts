// The project that `npm start` opens. A script plays the agents through their real tools, so every red, green and
// proof on the board has happened.
import path from 'node:path';
import { withFrontMatter } from '../src/core/documents/front-matter';
import { cardOf } from '../src/core/item';
import { bullets, paragraphs } from '../src/core/text';
import { TOOLS } from '../src/operations/agent/tools';
import { callFrom } from '../src/operations/call';
import { approve } from '../src/operations/person/approve';
import { move } from '../src/operations/person/move';
import { runTool } from '../src/operations/tool-input';
import { openBoard } from '../src/store/board';
import type { Board } from '../src/store/board';
import { requireItem } from '../src/store/item';
import { liveLease } from '../src/store/leases';
import { inWorktree } from '../src/store/place';
import { newPrivateKey, personWith } from '../src/store/seals';
import { projectRoot } from '../test/rig/cache';
import { commitAll, createBasket, NAME, writeFiles } from './demo-basket';
import { STORIES } from './demo-stories';
import type { PlannedStory, WorkedStory } from './demo-stories';

async function tool(board: Board, verb: string, input: object): Promise<Record<string, string>> {
  const call = callFrom(board.root, { agent: 'Demo agent', programs: path.join(projectRoot, 'dist'), paged: false });
  const { data } = await runTool(
    TOOLS.find((known) => known.verb === verb)!,
    call,
    input,
  );
  return data as Record<string, string>;
}

async function writePlan(board: Board, { id, acceptance, plan }: PlannedStory): Promise<void> {
  const parts = {
    Goal: plan.goal,
    'Not doing': plan.notDoing,
    'Options compared': bullets(plan.options),
    Decisions: plan.decision,
    Steps: bullets(plan.steps.map((step) => `[ ] ${step}`)),
    Acceptance: bullets(acceptance),
  };
  const body = paragraphs(...Object.entries(parts).flatMap(([heading, text]) => [`## ${heading}`, text]));
  const text = withFrontMatter({ scope: plan.scope, tdd: 'red-green' }, body);
  const { run } = await tool(board, 'claim', { id, for: 'plan' });
  await tool(board, 'write', { run, document: 'plan', text });
  await tool(board, 'report', { run, summary: plan.decision });
}

/** In a tree of its own, so that neither change stands on the other and they can be decided in any order. */
async function implement(board: Board, { id, tests, source, report }: WorkedStory): Promise<void> {
  const { run = '' } = await tool(board, 'claim', { id, for: 'implement', apart: true });
  const { workDir } = inWorktree(board, liveLease(board, run)!.worktree)!;
  async function doStep(step: number, files: Record<string, string>, text: string): Promise<void> {
    writeFiles(workDir, files);
    await tool(board, 'write', { run, document: 'progress', text, step });
    await tool(board, 'test', { run, seconds: 600 });
  }
  await doStep(1, tests, 'The tests are written. The code is next.');
  await doStep(2, source, 'The tests and the code are written.');
  await tool(board, 'report', { run, ...report });
}

/**
 * Fills `folder` with a board that has a plan to approve, a question to answer, a proven report and one with a finding.
 * It needs a build. The key that seals the earlier decisions is never saved. Its public half is in `people/`, which an
 * editor trusts when it first opens a board, and the editor then decides with a key of its own.
 */
export async function createDemo(folder: string): Promise<Record<keyof typeof STORIES, string>> {
  const board = await createBasket(folder);
  const person = personWith(NAME, newPrivateKey());
  // A board knows the keys that were there when it was opened.
  const card = (id: string) => cardOf(requireItem(openBoard(board), id), board);
  const { toApprove, toAnswer, proven, withFinding } = STORIES;
  const cards = Object.values(STORIES).map(({ id }) => card(id));
  await move(board, person, { cards, to: 'accepted', gesture: 'menu' });

  for (const story of [toApprove, proven, withFinding]) await writePlan(board, story);
  const { run } = await tool(board, 'claim', { id: toAnswer.id, for: 'plan' });
  await tool(board, 'hold', { run, ...toAnswer.hold });

  for (const { id } of [proven, withFinding]) await approve(openBoard(board), person, card(id));
  commitAll(folder, 'Plan the next work');
  await Promise.all([proven, withFinding].map((story) => implement(openBoard(board), story)));
  return { toApprove: toApprove.id, toAnswer: toAnswer.id, proven: proven.id, withFinding: withFinding.id };
}
