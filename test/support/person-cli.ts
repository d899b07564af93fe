// The person's clicks as a command, for trying the product with no editor. It is never shipped: only the extension may decide.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stoppedFor } from '../../src/core/card';
import { cardOf } from '../../src/core/item';
import { Lanes } from '../../src/core/lanes';
import { TDD_MODES } from '../../src/core/log/events';
import { Refusal } from '../../src/core/refusal';
import { approve, quickChange, revise } from '../../src/operations/person/approve';
import { DOUBTS } from '../../src/core/requests/deciding';
import { moveChange } from '../../src/operations/person/change';
import { chooseReport } from '../../src/operations/person/choose-report';
import { retirableKeys, retireKey, sealedWith } from '../../src/operations/person/retire';
import { proveAgain } from '../../src/operations/person/prove';
import { leaveOut, takeIn } from '../../src/operations/person/take-in';
import { addComment, deleteComments } from '../../src/operations/person/comments';
import { sendBack } from '../../src/operations/person/send-back';
import { reviewedFiles } from '../../src/operations/views/diffs';
import { shareTrustedKeys } from '../../src/store/people';
import { unsentOf } from '../../src/store/unsent';
import { tryIt } from '../../src/operations/person/try-it';
import { commitItem, confirmDone, confirmWithoutCommit } from '../../src/operations/person/done';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { commitBoard } from '../../src/operations/person/commit-board';
import { giveAgain } from '../../src/operations/person/give-again';
import { followBranches } from '../../src/runs/pull/follow';
import { elsewhereOf } from '../../src/store/elsewhere';
import { answerHold, cancelHold } from '../../src/operations/person/holds';
import { move } from '../../src/operations/person/move';
import { settleProposal } from '../../src/operations/person/proposals';
import { settleRemovedHistory, settleStray } from '../../src/operations/person/recover';
import { pauseQueue, requeue, retest, stopRun } from '../../src/operations/person/runs';
import { destinations, letGoOfClaim, startSharing, takeOverClaim } from '../../src/operations/person/sharing';
import { claimViews, keepShared } from '../../src/operations/sharing';
import { tendReports } from '../../src/operations/tending';
import { stacksOf } from '../../src/operations/views/stacks';
import { boardStatus } from '../../src/operations/views/board-status';
import { builtOnIt } from '../../src/operations/views/change';
import { itemDetail } from '../../src/operations/views/detail';
import { catchUp } from '../../src/runs/transaction';
import { openBoard } from '../../src/store/board';
import { Catalog } from '../../src/store/catalog';
import { requireItem } from '../../src/store/item';
import { requirePlace } from '../../src/store/place';
import { newPrivateKey, personWith } from '../../src/store/seals';

/** `PERSON` picks another key. */
function signIn() {
  const name = process.env.PERSON ?? 'Owner';
  const keyFile = path.join(os.tmpdir(), `stand-in-${name}.pem`);
  if (!fs.existsSync(keyFile)) fs.writeFileSync(keyFile, newPrivateKey(), { mode: 0o600 });
  return personWith(name, fs.readFileSync(keyFile, 'utf8'));
}

async function main(args: string[]) {
  const [verb, id, ...rest] = args.filter((arg) => !['--anyway', '--allow', '--no-commit'].includes(arg));
  const [text = ''] = rest;
  const wishes = { anyway: args.includes('--anyway') ? DOUBTS : [], message: text || undefined };
  const person = signIn();
  const board = openBoard(requirePlace(process.cwd()));
  // An open board does this by itself.
  await catchUp(board);
  await followBranches(board);
  const item = () => requireItem(board, id);
  const card = () => cardOf(item(), board);
  const hold = () => item().history.state.holds[0]?.id ?? '';
  const catalog = async () => {
    const all = new Catalog();
    await all.refresh(board);
    return all;
  };
  const moveTo = (to, note?: string) => move(board, person, { cards: [card()], to, gesture: 'menu', note });
  const done = async () => {
    // A landing that was killed has been finished by now.
    if (card().status === 'done') return (await itemDetail(board, await catalog(), item().id, true))?.review?.commit;
    const confirm = args.includes('--no-commit') ? confirmWithoutCommit : confirmDone;
    return confirm(board, person, { ...card(), ...wishes });
  };
  const verbs = {
    accept: () => moveTo('accepted'),
    approve: () =>
      stoppedFor(card()) === 'verify'
        ? requeue(board, person, card())
        : approve(board, person, card(), text ? oneOf(text, ...TDD_MODES) : undefined),
    revise: () => revise(board, person, card(), text),
    done,
    commit: async () =>
      card().status === 'done' && (await itemDetail(board, await catalog(), item().id, true))?.change
        ? commitItem(board, person, id, wishes)
        : done(),
    branch: () => putOnBranch(board, id, wishes),
    try: async () => (await tryIt(board, id)).folder,
    'take-in': () => takeIn(board, id, rest),
    'leave-out': () => leaveOut(board, id, rest),
    // `comment ID src/a.js:3-5 TEXT`. With `old:src/a.js:3` it is on the left side. `send-back` sends them all.
    comment: async () => {
      const [, old, file, line, endLine = line] = /^(old:)?(.+):(\d+)(?:-(\d+))?$/.exec(text) ?? [];
      const files = await reviewedFiles(board, item(), 'files');
      const changed = files.find(({ path, from }) => file === (old ? (from ?? path) : path));
      const blob = changed?.[old ? 'before' : 'after']?.blob;
      if (!blob || !rest[1]) throw new Error('Give [old:]FILE:LINE[-LINE] of a changed file, and then the comment.');
      const lines = { line: Number(line), endLine: Number(endLine) };
      return addComment(board, id, { path: file, side: old ? 'old' : 'new', blob, ...lines, text: rest[1] });
    },
    'discard-comments': () =>
      deleteComments(
        board,
        id,
        unsentOf(board, item()).map((comment) => comment.id),
      ),
    'send-back': () =>
      sendBack(board, person, { cards: [{ ...card(), comments: unsentOf(board, item()) }], note: text }),
    drop: async () => {
      if (card().status !== 'dropped') await moveTo('dropped', text || 'Not needed');
      const others = builtOnIt(board, item().id);
      return others.length ? `Made beside its change: ${others.join(', ')}` : undefined;
    },
    restore: () => moveTo('submitted', text || 'Needed after all'),
    quick: () => quickChange(board, person, id, text === 'none' ? 'none' : 'green'),
    answer: () => {
      const answers = text.startsWith('[') ? JSON.parse(text) : [{ choices: [], text }];
      return answerHold(board, person, {
        ...card(),
        hold: hold(),
        answers,
        reason: '',
        allow: args.includes('--allow'),
      });
    },
    'cancel-hold': () => cancelHold(board, person, { ...card(), hold: hold(), reason: text }),
    // `choose ID RUN`, of the runs under `rivals` in `card ID`.
    choose: () => chooseReport(board, person, card(), text),
    // `retire NAME`, by a key's name or file. With `--anyway`, what it sealed on other branches stays good too.
    retire: async () => {
      const key = retirableKeys(board).find(({ name, file }) => [name, file].includes(id))?.key ?? id;
      const { here, elsewhere } = await sealedWith(board, key);
      return retireKey(board, person, key, args.includes('--anyway') ? [...here, ...elsewhere] : here);
    },
    proposal: () => settleProposal(board, person, card(), text === 'confirm'),
    history: () => settleRemovedHistory(board, id, text === 'restore'),
    stray: () => settleStray(board, id, oneOf(text, 'revert', 'accept', 'mine')),
    unfinished: () => moveChange(board, id, oneOf(text, 'set-aside', 'bring-back', 'leave', 'discard')),
    stop: () => stopRun(board, person, id, text),
    requeue: () => requeue(board, person, card()),
    'give-again': () => giveAgain(board, person, { ...card(), event: elsewhereOf(board, item())?.event ?? '' }),
    // `commit-board [MESSAGE]`
    'commit-board': () => commitBoard(board, id),
    queue: () => pauseQueue(board, id === 'pause'),
    prove: () => proveAgain(board, __dirname, id),
    // `trust NAME` trusts the new keys of that name, and one's own, as the editor does.
    trust: async () => {
      const { notices } = await boardStatus(board, await catalog(), true);
      const keys = notices.flatMap((notice) => (notice.kind === 'new-key' && notice.name === id ? notice.key : []));
      shareTrustedKeys(board, [...new Set([...board.trustedKeys, person.key, ...keys])]);
    },
    // `share origin` turns sharing on. `claims` reads the remote, as an open board does now and then.
    share: async () => {
      const all = await destinations(board);
      const remote = oneOf(id, ...all.map((one) => one.remote));
      return (
        await startSharing(
          board,
          all.find((one) => one.remote === remote)!,
        )
      )?.message;
    },
    claims: async () => {
      await keepShared(board, 0, true);
      return JSON.stringify([...claimViews(board, await catalog()).values()], null, 1);
    },
    'take-over': async () => {
      await keepShared(board, 0, true);
      return takeOverClaim(board, person, { id, claim: claimViews(board, await catalog()).get(item().id)?.id ?? '' });
    },
    'let-go': () => letGoOfClaim(board, id),
    retest: () => retest(board, id),
    card: async () => JSON.stringify(await itemDetail(board, await catalog(), item().id, true), null, 1),
    board: async () => {
      const all = await catalog();
      const [lanes, { order, standsOn }] = [new Lanes(), stacksOf(board)];
      lanes.update(
        all,
        all.cards().map(({ id }) => id),
      );
      lanes.orderReviews(order);
      const needs = lanes
        .of('needs-you')
        .map(({ id, title, needs }) => ({ id, title, needs, standsOn: standsOn.get(id) }));
      const status = await boardStatus(board, all, true);
      return JSON.stringify(
        { needs, strays: status.notices.filter(({ kind }) => kind === 'stray'), ...status },
        null,
        1,
      );
    },
  };
  if (!Object.hasOwn(verbs, verb)) throw new Error(`Verbs: ${Object.keys(verbs).join(', ')}`);
  // An open board does this too, in the background.
  const tend = () => tendReports(board, { programs: __dirname });
  if (['card', 'board'].includes(verb)) await tend();
  if (['card', 'board'].includes(verb)) await keepShared(board, 0, true);
  const result = await verbs[verb]();
  await keepShared(board, Infinity);
  if (['done', 'drop', 'take-in'].includes(verb)) await tend();
  console.log(typeof result === 'string' ? result : 'ok');
}

function oneOf<Word extends string>(typed: string, ...words: Word[]) {
  const word = words.find((known) => known === typed);
  if (!word) throw new Error(`Give one of: ${words.join(', ')}`);
  return word;
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error instanceof Refusal ? `Refused (${error.code}): ${error.message} ${error.next}` : error);
  process.exit(1);
});
