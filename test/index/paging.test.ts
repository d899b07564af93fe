import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list } from '../../src/operations/agent/list';
import { show } from '../../src/operations/agent/show';
import { replyToModel } from '../../src/operations/agent/tools';
import { callFrom } from '../../src/operations/call';
import { DIST } from '../support/project';
import { addByHand, emptyBoard } from './boards';

/** Follows each reply's own directions to the next page. */
async function pagesOf(project, tool, first, nextInput) {
  const pages: string[] = [];
  for (let input = first; input;) {
    const call = () => callFrom(project.root, { agent: 'Test', programs: DIST, paged: true });
    const { text, refused } = await replyToModel(tool, call, input);
    assert.equal(refused, false, text);
    assert.ok(Buffer.byteLength(text) <= 24 * 1024, `${Buffer.byteLength(text)} bytes`);
    const end = text.lastIndexOf('\n\nNext: ');
    pages.push(text.slice(0, end));
    input = nextInput(text.slice(end));
  }
  return pages;
}

test('the pages of a list hold every item once, however long the titles and problems', async () => {
  const project = await emptyBoard();
  const labels = Array.from({ length: 20 }, (_, at) => '票'.repeat(60) + at).join(', ');
  const ids = Array.from({ length: 130 }, (_, at) => {
    const title = at % 3 ? '🧾'.repeat(500) : 'Short';
    return addByHand(
      project,
      `REQ-${10000 + at}`,
      `title: ${title}\nlabels: [${labels}]\npriority: ${'急'.repeat(90)}`,
    );
  });
  const pages = await pagesOf(project, list, { all: true }, (next) => {
    const offset = /offset (\d+)/.exec(next)?.[1];
    return offset && { all: true, offset: Number(offset) };
  });
  assert.ok(pages.length > 3);
  assert.deepEqual(
    pages.flatMap((page) => page.match(/^REQ-\d+/gm)),
    ids,
  );
});

test('the pages of a long item add up to the item', async () => {
  const project = await emptyBoard();
  const body = `${'A line of text.\n'.repeat(3000)}${'发🧾'.repeat(9000)}`;
  const id = addByHand(project, 'REQ-LONG1', 'title: Long', body);
  const pages = await pagesOf(project, show, { id }, (next) => JSON.parse(/\{.*\}/.exec(next)?.[0] ?? 'null'));
  assert.ok(pages.length > 4);
  assert.ok(pages.join('').endsWith(body));
});
