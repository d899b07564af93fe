// Comments on lines, from the person's draft to the worker's reply.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import path from 'node:path';
import test from 'node:test';
import { effectOn, linesAfter } from '../../src/core/comments';
import { addComment, deleteComments, editComment } from '../../src/operations/person/comments';
import { confirmWithoutCommit } from '../../src/operations/person/done';
import { undo } from '../../src/operations/person/move';
import { settleProposal } from '../../src/operations/person/proposals';
import { sendBack } from '../../src/operations/person/send-back';
import { tendReports } from '../../src/operations/tending';
import { reviewedFiles } from '../../src/operations/views/diffs';
import { onLines } from '../../src/operations/views/on-lines';
import { provenReview } from '../../src/operations/views/together';
import { unsentOf } from '../../src/store/unsent';
import { DIST, scratchFolder } from '../support/project';
import { Agent, Desk, numbered } from './desk';

const [A, B] = ['src/a.txt', 'src/b.txt'];
const CHANGE = { [A]: numbered('a').replace('a3', 'three'), [B]: numbered('b').replace('b6', 'six') };
const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

const unsent = (desk: Desk, id: string) => unsentOf(desk.board, desk.item(id));
const review = async (desk: Desk, id: string) => (await desk.detail(id)).review!;
const outcomes = async (desk: Desk, id: string) =>
  (await review(desk, id)).comments.map(({ reply, fate, now }) => [reply?.text, fate, `${now?.path}:${now?.line}`]);
const lastEvent = (desk: Desk, id: string) =>
  JSON.parse(desk.read(desk.itemFile(id, 'log.jsonl')).trim().split('\n').at(-1)!);
const send = (desk: Desk, id: string, comments = unsent(desk, id)) =>
  sendBack(desk.board, desk.person, { cards: [{ ...desk.card(id), comments }] });
const report = (agent: Agent, replies?: string[]) =>
  agent.tool('report', { run: agent.run, summary: 'Done.', replies });

async function comment(
  desk: Desk,
  id: string,
  file: string,
  line: number,
  text: string,
  { endLine = line, old = false } = {},
) {
  const { before, after } = (await reviewedFiles(desk.board, desk.item(id), 'files')).find((one) => one.path === file)!;
  const { blob } = (old ? before : after)!;
  await addComment(desk.board, id, { path: file, side: old ? 'old' : 'new', blob, line, endLine, text });
}

async function commented(desk = Desk.usual(), how = {}) {
  const id = await desk.reported(CHANGE, how);
  await comment(desk, id, B, 6, 'Why six?', { endLine: 7 });
  await comment(desk, id, A, 3, 'Use a digit.');
  return { desk, id };
}

test('lines are followed through an edit', () => {
  const hunk = (oldStart: number, removed: number, added: number) => [
    { oldStart, newStart: oldStart, removed: Array(removed).fill(''), added: Array(added).fill('') },
  ];
  const lines = { line: 5, endLine: 6 };
  for (const [edit, effect, line, endLine] of [
    [hunk(1, 0, 2), 'unchanged', 7, 8],
    [hunk(10, 1, 0), 'unchanged', 5, 6],
    [hunk(8, 0, 1), 'beside', 5, 6],
    [hunk(5, 0, 1), 'beside', 6, 7],
    [hunk(7, 0, 1), 'beside', 5, 6],
    [hunk(6, 0, 1), 'changed', 5, 7],
    [hunk(6, 1, 3), 'changed', 5, 8],
    [hunk(4, 4, 0), 'changed', 4, 3],
  ] as const)
    assert.deepEqual([effectOn(lines, edit), linesAfter(lines, edit)], [effect, { line, endLine }]);
});

test('no decision passes unsent comments by, and Send back seals only what was shown', async () => {
  const { desk, id } = await commented();
  await desk.refuses('unsent-comments', id);
  await desk.refuses('unsent-comments', id, () => confirmWithoutCommit(desk.board, desk.person, desk.card(id)));
  await desk.refuses('unsent-comments', id, () => desk.sendBack(id));
  assert.match(String(await provenReview(desk.board, desk.item(id))), /not sent/);
  desk.edit(desk.itemFile(id), 'status: in-progress', 'status: planned');
  await desk.refuses('unsent-comments', id, () => settleProposal(desk.board, desk.person, desk.card(id), true));
  await settleProposal(desk.board, desk.person, desk.card(id), false);
  assert.doesNotMatch((await desk.tool('show', { id })).text + desk.run(['review', id]).stdout, /Why six/);

  const shown = unsent(desk, id);
  editComment(desk.board, id, shown[0]!.id, 'Use 3.');
  await desk.refuses('changed', id, () => send(desk, id, shown));
  const moves = await send(desk, id);
  const { v, must, data, seal } = lastEvent(desk, id);
  assert.deepEqual([v, must, data.comments.map(({ text }) => text)], [2, ['comments'], ['Use 3.', 'Why six?']]);
  assert.ok(seal);
  assert.deepEqual(unsent(desk, id), []);

  await undo(desk.board, desk.person, moves);
  assert.deepEqual([unsent(desk, id), desk.item(id).history.state.comments], [data.comments, []]);
  deleteComments(
    desk.board,
    id,
    shown.map((one) => one.id),
  );
  await desk.sendBack(id);
  assert.equal(lastEvent(desk, id).v, 1);
});

test('each comment needs a reply, and the next review tells what became of it', async () => {
  const { desk, id } = await commented();
  await send(desk, id);
  desk.write('NOTES.md', 'the branch moves on\n');
  desk.git('commit', '-qm', 'Notes', 'NOTES.md');
  const agent = await new Agent(desk, id).claim();
  assert.match(agent.brief, /Comment 1: src\/a.txt:3\n\n +3 \| three\n\n> Use a digit\./);
  assert.match(agent.brief, /Comment 2: src\/b.txt:6-7\n\n +6 \| six\n +7 \| b7\n\n> Why six\?/);
  await agent.write(A, `top\n${CHANGE[A]!.replace('three', '3')}`);
  const { proof } = desk.work(id);
  for (const replies of [undefined, ['One'], ['One', ' '], ['One', 'Two', 'Three']])
    await assert.rejects(report(agent, replies), { code: 'unanswered', next: /1\. src\/a.txt:3.*2\. src\/b.txt:6-7/ });
  assert.deepEqual(desk.work(id).proof, proof);
  desk.ok('report', agent.run, '--summary', 'Done.', '--replies', 'Now 3.', '--replies', 'I changed it, truly.');

  assert.deepEqual(await outcomes(desk, id), [
    ['Now 3.', 'changed', `${A}:4`],
    ['I changed it, truly.', 'unchanged', `${B}:6`],
  ]);
  assert.match(String(await provenReview(desk.board, desk.item(id))), /replies to your comments/);
  const { since, files } = await review(desk, id);
  assert.deepEqual([since!.map((file) => file.path), files.length], [[A], 2]);
  assert.match(
    desk.run(['review', id]).stdout,
    /src\/b.txt:6-7` Why six[^]*truly[^]*did not change[^]*since it was sent/,
  );
  assert.match(desk.read(desk.itemFile(id, 'decisions.md')), /Use a digit[^]*Now 3/);

  await comment(desk, id, B, 6, 'It is still six.');
  await send(desk, id);
  await agent.claim();
  assert.match(agent.brief, /Comment 1: src\/b.txt:6\n[^]*earlier reviews[^]*Use a digit/);
  await agent.shell(`rm ${B}`);
  await report(agent, ['Removed.']);
  assert.deepEqual((await outcomes(desk, id)).at(-1), ['Removed.', 'deleted', `${B}:6`]);
  assert.deepEqual(
    (await review(desk, id)).since!.map((file) => file.path),
    [B],
  );
  assert.ok(await desk.land(id));
});

test('comments and replies outlast a failed proof and a hold', async () => {
  const { desk, id } = await commented();
  await send(desk, id);
  const agent = await new Agent(desk, id).claim();
  await agent.write('src/key.js', `export const key = '${TOKEN}';\n`);
  await assert.rejects(report(agent, ['First', 'Second']), { code: 'secret' });
  await agent.hold();
  await desk.answer(id, 'Take it out');
  await agent.claim();
  assert.match(agent.brief, /Use a digit\.\s+The reply so far:\s+> First/);
  await agent.write('src/key.js', 'export const key = process.env.KEY;\n');
  await report(agent);
  assert.deepEqual(
    (await outcomes(desk, id)).map(([reply]) => reply),
    ['First', 'Second'],
  );
});

test('comments and replies outlast a withdrawn report', async () => {
  const desk = Desk.usual();
  const { id } = await commented(desk, { apart: true });
  await send(desk, id);
  const agent = await new Agent(desk, id).claim(true);
  await report(agent, ['First', 'Second']);
  desk.edit(A, 'a3', 'drei');
  desk.git('commit', '-qm', 'Clash', A);
  assert.equal((await tendReports(desk.board, { programs: DIST, handBack: true }))[0]?.item, id);
  await agent.claim(true);
  assert.match(agent.brief, /These replies stand[^]*Why six\?\s+The reply so far:\s+> Second/);
  await agent.write(A, CHANGE[A]!);
  await report(agent, ['Again', '']);
  assert.deepEqual(
    (await outcomes(desk, id)).map(([reply]) => reply),
    ['Again', 'Second'],
  );
});

test('a comment follows a removed line and a renamed file, and a finding sits on its line', async () => {
  const desk = Desk.usual();
  const id = await desk.reported({
    ...CHANGE,
    [A]: numbered('a').replace('a3\n', ''),
    'src/c.js': 'run();\ndebugger;\n',
  });
  const findings = (await onLines(desk.board, id)).map(({ kind, at }) => [kind, at.path, at.side, at.line]);
  assert.deepEqual(findings, [['finding', 'src/c.js', 'new', 2]]);
  await comment(desk, id, A, 3, 'Keep this.', { old: true });
  await comment(desk, id, B, 6, 'Move the file.');
  await send(desk, id);
  const agent = await new Agent(desk, id).claim();
  assert.match(agent.brief, /src\/a.txt:3 \(on the old side of the diff[^]*3 \| a3/);
  await agent.write(A, numbered('a'));
  await agent.shell(`mv ${B} src/moved.txt`);
  await report(agent, ['Kept.', 'Moved.']);
  assert.deepEqual(await outcomes(desk, id), [
    ['Kept.', 'changed', `${A}:3`],
    ['Moved.', 'unchanged', 'src/moved.txt:6'],
  ]);

  desk.git('add', '.gateboard');
  desk.git('commit', '-qm', 'Board');
  const other = (await desk.clone('--no-local').detail(id)).review!;
  assert.deepEqual([other.comments.map(({ fate }) => fate), other.since], [['unknown', 'unknown'], undefined]);
});

test('where two clones send an item back, the worker gets the comments of both', async () => {
  const { desk, id } = await commented();
  desk.git('add', '.gateboard');
  desk.git('commit', '-qm', 'Board');
  const other = desk.copy();
  deleteComments(desk.board, id, [unsent(desk, id)[0]!.id]);
  deleteComments(other.board, id, [unsent(other, id)[1]!.id]);
  await Promise.all([send(desk, id), send(other, id)]);
  const log = desk.itemFile(id, 'log.jsonl');
  desk.append(log, other.read(log));
  const { brief } = await new Agent(desk, id).claim();
  for (const text of [/Comment 2:/, /Use a digit/, /Why six/]) assert.match(brief, text);
});

test("the person's stand-in comments and sends back, and no secret is quoted", async () => {
  const desk = Desk.usual();
  desk.write('src/key.js', `export const key = '${TOKEN}';\n`);
  desk.commit();
  const id = await desk.reported({ 'src/key.js': 'export const key = process.env.KEY;\n' });
  const program = ['--import', import.meta.resolve('tsx'), path.join(import.meta.dirname, '../support/person-cli.ts')];
  const options = { cwd: desk.root, env: { ...process.env, TMPDIR: scratchFolder() } };
  execFileSync(process.execPath, [...program, 'comment', id, 'old:src/key.js:1', 'Revoke it too.'], options);
  execFileSync(process.execPath, [...program, 'send-back', id], options);
  const [{ side, quote, text }] = lastEvent(desk, id).data.comments;
  assert.deepEqual([side, text], ['old', 'Revoke it too.']);
  assert.match(quote, /^export const key = (?!.*wWPw)/);
});

test('a comment on a part of a private key quotes none of it', async () => {
  const desk = Desk.usual();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const key = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString().trim().split('\n');
  desk.write('src/key.txt', ['Above', ...key, 'Below'].join('\r\n'));
  desk.commit();
  const id = await desk.reported({ 'src/key.txt': 'Gone\n' });
  await comment(desk, id, 'src/key.txt', 1, 'Revoke it.', { endLine: 3, old: true });
  await comment(desk, id, 'src/key.txt', key.length, 'And this.', { endLine: key.length + 2, old: true });
  assert.deepEqual(
    unsent(desk, id).map(({ quote }) => quote),
    ['Above\n[secret]\n[secret]', '[secret]\n[secret]\nBelow'],
  );
});
