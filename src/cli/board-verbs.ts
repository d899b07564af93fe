import { holdText } from '../core/documents/decisions';
import { count, paragraphs } from '../core/text';
import { describeProblem } from '../core/wording/problems';
import { checkBoard } from '../operations/check';
import { openHolds } from '../operations/open-holds';
import { checksText, createBoard, proposeConfig, proposedSetup } from '../operations/setup';
import { rangeReply } from './check-range';
import { callHere } from './verb';
import type { Verb } from './verb';

export const init: Verb<'init'> = {
  name: 'init',
  usage: '[--test COMMAND]',
  summary: "Set up a board in this folder. Without --test, the command is proposed from the project's files.",
  options: { test: { type: 'string' } },
  takesOnlyOptions: true,
  async run({ values }) {
    const config = proposeConfig(process.cwd(), typeof values.test === 'string' ? values.test : undefined);
    const place = await createBoard(process.cwd(), config);
    const setup = await proposedSetup(place);
    const tests = config.test
      ? `Its test command is: ${config.test}`
      : 'No test command was found. Set "test" in .gateboard/config.yml.';
    const tree = setup && `A run's own tree is prepared with: ${setup}`;
    return {
      text: [`The board is set up in .gateboard/. ${tests}`, checksText(config), tree].filter(Boolean).join('\n'),
      next: 'File an item with gateboard_submit.',
      data: { root: place.root, config, setup },
    };
  },
};

export const holds: Verb<'holds'> = {
  name: 'holds',
  usage: '',
  summary: 'List the questions that wait for the person.',
  options: {},
  takesOnlyOptions: true,
  async run() {
    const call = callHere();
    const open = openHolds(call.board, await call.catalog());
    return {
      text: paragraphs(
        `${count(open.length, 'open hold')}.`,
        ...open.map(({ item, hold }) => `${item.id}: ${item.file.title}\n${holdText(hold)}`),
      ),
      next: open.length
        ? 'The person answers in VS Code, with "Gateboard: Answer Hold".'
        : 'Nothing waits for an answer.',
      data: { holds: open.map(({ item, hold }) => ({ ...hold, id: item.id, hold: hold.id, title: item.file.title })) },
    };
  },
};

export const check: Verb<'check'> = {
  name: 'check',
  usage: '[--range A..B]',
  summary:
    'Verify every seal and read every file. Exits 1 on a forgery, an unconfirmed status or a broken file. With --range, for CI, check instead that each commit which names an item is the change that a person confirmed.',
  options: { range: { type: 'string' } },
  takesOnlyOptions: true,
  async run({ values: { range } }) {
    if (typeof range === 'string') return rangeReply(range);
    const data = checkBoard(callHere().board);
    const lines = data.problems.map(
      (problem) => `${problem.id ? `items/${problem.id}/` : ''}${describeProblem(problem)} ${problem.next}`,
    );
    return {
      text: paragraphs(lines.join('\n'), `${count(data.items, 'item')} checked, ${count(lines.length, 'problem')}.`),
      next: lines.length ? 'Mend these, and check again.' : 'Nothing needs mending.',
      data,
      failed: lines.length > 0,
    };
  },
};
