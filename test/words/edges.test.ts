// One process speaks Chinese to the person, as the extension does, while it stores and answers agents in English.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { readBundle } from '../../scripts/words/bundle';
import type { Bundle } from '../../src/core/language';
import { envelopeSchema } from '../../src/core/protocol';
import { explain, Refusal } from '../../src/core/refusal';
import { reworded } from '../../src/core/reworded';
import { speaking } from '../../src/core/speaking';
import { duration, listOf } from '../../src/core/text';
import { flawOf } from '../../src/core/wording/fields';
import type { Reason } from '../../src/core/wording/reasons';
import { replyToModel, TOOLS } from '../../src/operations/agent/tools';
import { callFrom } from '../../src/operations/call';
import { boardStatus } from '../../src/operations/views/board-status';
import { endingFor, keepSummary, summaryOf, textFor } from '../../src/runs/scheduler/summary';
import { updateQueueState } from '../../src/store/queue-state';
import { DIST, Project } from '../support/project';

const CHINESE = readBundle(path.resolve(import.meta.dirname, '../..'));
const ENGLISH = {};
const HAN = /\p{Script=Han}/u;

const shown = <Value>(bundle: Bundle, value: Value) => speaking(bundle, () => reworded(value));
const sentenceOf = ({ message, next }: { message: string; next: string }) => `${message} ${next}`;
const refusal = (reason: Reason) => speaking(CHINESE, () => explain(new Refusal(reason)));

const project = Project.create();

async function agent(verb: string, input: object) {
  const call = () => callFrom(project.root, { agent: 'Worker', programs: DIST, paged: false });
  const tool = TOOLS.find((known) => known.verb === verb)!;
  return (await speaking(CHINESE, () => replyToModel(tool, call, input))).text;
}

async function accepted(title: string) {
  const [id] = /REQ-\w+/.exec(await agent('submit', { title }))!;
  await speaking(CHINESE, () => project.move(id, 'accepted'));
  return id;
}

function filesWithChinese() {
  const files = ['.gateboard', '.git/gateboard'].flatMap((folder) =>
    fs.readdirSync(project.path(folder), { recursive: true, encoding: 'utf8' }).map((file) => path.join(folder, file)),
  );
  const texts = files.filter((file) => fs.statSync(project.path(file)).isFile() && !/\bobjects\b/.test(file));
  assert.ok(texts.some((file) => file.endsWith('decisions.md')));
  return texts.filter((file) => HAN.test(project.read(file)));
}

test('one refusal has words for an agent, for the person in English and for the person in Chinese', () => {
  const kept = refusal({ kind: 'noSuchItem', typed: 'REQ-1' });
  assert.deepEqual([kept, shown(ENGLISH, kept), shown(CHINESE, kept)].map(sentenceOf), [
    'There is no item "REQ-1". Find its id with gateboard_list.',
    'There is no item "REQ-1". Search the board for its id.',
    '没有条目“REQ-1”。 请在看板中搜索它的 ID。',
  ]);
});

test('a refusal inside another is worded again too, and one from another build keeps its English', () => {
  const inner = refusal({ kind: 'poolFull', trees: 4 });
  const stored = JSON.parse(JSON.stringify(refusal({ kind: 'relayed', words: inner })));
  assert.equal(shown(CHINESE, stored).message, '池中的 4 个工作树都在使用中。');
  const unknown = { ...inner, wordedFrom: { kind: 'notYetInvented' } };
  assert.deepEqual(shown(CHINESE, unknown), { code: 'busy', message: inner.message, next: inner.next });
});

test('lists and durations follow the reader', () => {
  const words = () => [listOf(['a', 'b', 'c'], 2), duration(5 * 60_000)];
  assert.deepEqual(words(), ['a, b and 1 more', '5 min']);
  assert.deepEqual(speaking(CHINESE, words), ['a、b 及另外 1 项', '5 分钟']);
});

test('a request that the page cannot make is refused by the name of its field', () => {
  const causeOf = (request: object) => {
    const [issue] = envelopeSchema.safeParse({ ticket: 1, request }).error!.issues;
    return shown(ENGLISH, refusal(flawOf(issue!))).message;
  };
  const edit = { type: 'edit', id: 'REQ-1' };
  const move = { type: 'move', cards: [{ id: 'REQ-1', version: '1' }], to: 'dropped', gesture: 'menu' };
  const requests = [
    { ...edit, title: 'x'.repeat(5001) },
    { ...edit, labels: Array(1001).fill('x') },
    { ...edit, dependsOn: [''] },
    { ...move, note: 'x'.repeat(16_001) },
  ];
  assert.deepEqual(requests.map(causeOf), [
    'The text under "Title" is over the limit of 5000 characters.',
    '"Labels" is over the limit of 1000 entries.',
    '"Depends on" is empty, or has an empty entry.',
    'The text under "Note" is over the limit of 16000 characters.',
  ]);
});

test("a card's needs and problems are English in the index and for an agent, and Chinese on the page", async () => {
  const [torn, proposed] = [await accepted('Torn'), await accepted('Proposed')];
  project.append(project.itemFile(torn, 'log.jsonl'), '{"v":\n');
  project.edit(project.itemFile(proposed), 'status: accepted', 'status: done');
  const catalog = await speaking(CHINESE, () => project.catalog());
  const cards = [catalog.card(torn)!, catalog.card(proposed)!];
  const texts = (all: typeof cards) => all.flatMap(({ needs }) => needs.map(({ text }) => text));

  assert.deepEqual(texts(cards), [
    'log.jsonl, line 3: This line is not a whole event, and is skipped.',
    'item.md says done.',
  ]);
  assert.deepEqual(texts(shown(CHINESE, cards)), [
    'log.jsonl，第 3 行：这一行不是完整的事件，已跳过。',
    'item.md 中写的是“已完成”。',
  ]);
  assert.equal(shown(CHINESE, cards)[0]!.problems[0]!.next, '请从 git 恢复它，或将它删除。');
  const listed = await agent('list', {});
  assert.match(listed, /Broken file/);
  assert.doesNotMatch(listed, HAN);
  assert.doesNotMatch(project.run(['check', '--json']).stdout, /wordedFrom/);
});

test('a sheet names a broken plan in Chinese', async () => {
  const id = await accepted('Broken plan');
  project.write(project.itemFile(id, 'plan.md'), '---\nscope: [src]\n');
  const { approval } = await speaking(CHINESE, () => project.detail(id));
  assert.equal(approval?.warnings[0], 'plan.md，第 1 行：头部元数据没有结束。');
});

test('while the person reads Chinese, an agent is answered in English and nothing Chinese is stored', async () => {
  const id = await accepted('Asks');
  const [run] = /RUN-\w+/.exec(await agent('claim', { id, for: 'plan' }))!;
  await agent('hold', { run, reason: 'Unclear', questions: [{ prompt: 'Which way?', type: 'text' }] });
  await speaking(CHINESE, () => project.answer(id, 'Left'));
  assert.match(project.read(project.itemFile(id, 'decisions.md')), /under a minute/);

  const { board } = project;
  const left = [{ item: id, title: 'Asks', ...speaking(CHINESE, () => textFor({ kind: 'workerDismissed' })) }];
  const ending = speaking(CHINESE, () => endingFor('interrupted', { kind: 'dispatcherKilled', pid: 7 }));
  keepSummary(board, summaryOf(board, { agent: 'Worker', kinds: ['plan'], since: '' }, ending, [], left));
  updateQueueState(board, { paused: true });
  const catalog = await project.catalog();
  const [{ queue }, reply] = await Promise.all([
    speaking(CHINESE, () => boardStatus(board, catalog, true)),
    agent('claim', {}),
  ]);

  assert.deepEqual(
    [queue.message, queue.summary?.message, queue.summary?.waiting[0]?.text],
    ['你已暂停队列。', '调度程序（进程 7）被终止了。', '你结束了它的执行者。'],
  );
  assert.match(reply, /^Refused \(paused\): The queue is paused: the person paused it/);
  assert.deepEqual(filesWithChinese(), []);
});
