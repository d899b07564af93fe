// The editor's view of a body, and the way back into item.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readItemFile } from '../../src/core/documents/item-file';
import { textOf } from '../../src/core/documents/item-text';
import { acceptanceOf } from '../../src/core/documents/plan';
import { descriptionLine, withItemText, withText } from '../../src/core/documents/rewrite';
import { pastedIn, withoutImage } from '../../src/core/pasted-images';
import { template, withoutUnfilled } from '../../src/core/writing';
import type { ItemText } from '../../src/core/writing';

function edited(file: string, change: (text: ItemText) => Partial<ItemText>) {
  const read = readItemFile(file, 'REQ-1');
  const text = textOf(read.body);
  return withItemText(file, read, { ...text, ...change(text) });
}

const ODD =
  '\uFEFF---\r\ntitle:   Odd # kept\r\nowner: { team: a }\r\n---\r\n\r\n\r\nFirst  \r\nA stray end\nLast\r\n\r\n' +
  '验收标准\r\n----\r\n* [x] Ticked\r\n* [ ] Wrapped over\r\n  two lines\r\n\r\n\r\n## Notes\r\n\r\nNo line end';

const FILES = [
  ODD,
  '---\ntitle: A\n---\n',
  '---\ntitle: A\n---',
  '\uFEFF# By hand\r\n\r\nWords',
  '---\ntitle: A\n---\n\n## Acceptance\n\n1) One\n\n2) Two',
  '---\ntitle: A\n---\n\n## Acceptance\n- One\n## After\nMore\n',
  '---\ntitle: A\n---\nWords\n## Acceptance\n',
  '---\ntitle: A\n---\n\nWords\n\n## Acceptance\n\n- One\n  - nested\n\nA remark.\n',
];

test('a text that is saved as it was shown changes no byte', () => {
  for (const file of FILES)
    assert.equal(
      edited(file, () => ({})),
      file,
    );
});

test('whatever is typed is read back, and the other part stays', () => {
  for (const file of FILES) {
    const shown = textOf(readItemFile(file, '').body);
    const descriptions = ['', '# New\n\nwords', `Above\n\n${shown.description}`, `${shown.description}\n\nBelow`];
    const lists = shown.acceptance === undefined ? [] : ['', 'Only', `> 5 first\n${shown.acceptance}\nLast`];
    const changes = [
      ...descriptions.map((description) => ({ description: description.trim() })),
      ...lists.map((list) => ({ acceptance: list.replace('\n\n', '\n') })),
    ].filter((change) => shown.acceptance !== undefined || change.description?.includes('Acceptance'));
    for (const change of changes) {
      const { body } = readItemFile(
        edited(file, () => change),
        '',
      );
      const wanted = { ...shown, ...change };
      const read = textOf(body);
      assert.deepEqual({ ...read, description: read.description.replace(/\n{3,}/g, '\n\n') }, wanted, body);
      if (wanted.acceptance) assert.deepEqual(acceptanceOf(body, ''), wanted.acceptance.split('\n'));
    }
  }
});

test('an edit changes its own lines, and keeps the mark, the line ends and unknown fields', () => {
  assert.deepEqual(textOf(readItemFile(ODD, '').body), {
    description: 'First  \nA stray end\nLast\n\n## Notes\n\nNo line end',
    acceptance: 'Ticked\nWrapped over two lines',
  });
  const described = (from: string, to: string) =>
    edited(ODD, ({ description }) => ({ description: description.replace(from, to) }));
  assert.equal(described('Last', 'Later\nLatest'), ODD.replace('Last', 'Later\r\nLatest'));
  assert.equal(described('## Notes', '## Remarks'), ODD.replace('## Notes', '## Remarks'));
  assert.equal(described('No line end', 'No line end\nMore'), `${ODD}\r\nMore\r\n`);
  assert.equal(
    edited(ODD, () => ({ acceptance: 'Wrapped over two lines\nTicked\n\n- [ ] Pasted' })),
    ODD.replace('* [x] Ticked\r\n', '').replace('two lines\r\n', 'two lines\r\n* [x] Ticked\r\n* [ ] Pasted\r\n'),
  );
});

test('a numbered list stays in order, and a reworded criterion loses its tick', () => {
  const body = '## Acceptance\n\n1. [x] One\n2. [x] Two\n';
  assert.equal(
    withText(body, { description: '', acceptance: 'Zero\nOne\nTwice' }, '\n'),
    '## Acceptance\n\n1. [ ] Zero\n2. [x] One\n3. [ ] Twice\n',
  );
});

test('what is typed below the heading that follows the list stays out of the list', () => {
  const body = '## Acceptance\n\n- One\n\n## Notes\n\n- Not a criterion\n';
  const result = withText(body, { description: '- Not a criterion', acceptance: 'One' }, '\n');
  assert.deepEqual(textOf(result), { description: '- Not a criterion', acceptance: 'One' });
});

test('a list that lines cannot hold is edited in the description, where nothing of it is hidden', () => {
  for (const body of ['## Acceptance\n\n- One\n  - nested', '## Acceptance\n\nIntro\n\n- One', 'Do:\n\n- [ ] This'])
    assert.deepEqual(textOf(body), { description: body });
});

test('a description that would hide the list is refused', () => {
  for (const description of ['```js\nopen', '<!-- open', '## Acceptance\n\n- Another'])
    assert.throws(() => withText('', { description, acceptance: 'Mine' }, '\n'), /would hide the acceptance list/);
});

test('a rule at the top of a file without front matter stays a rule', () => {
  const read = readItemFile(
    edited('# By hand\n', () => ({ description: '---\nstatus: done\n---' })),
    '',
  );
  assert.deepEqual([read.title, read.status, read.body], ['By hand', undefined, '---\nstatus: done\n---\n']);
});

test('the description starts below the front matter', () => {
  const lineIn = (file: string) => descriptionLine(file, readItemFile(file, ''));
  assert.deepEqual(['---\ntitle: A\n---\n\nWords\n', '---\r\ntitle: A\r\n---\r\n', 'Words'].map(lineIn), [5, 4, 1]);
});

test('the parts of a template that were left empty are not filed', () => {
  const headings = ['Steps', 'Expected', 'Actual'];
  assert.equal(withoutUnfilled(template(headings), headings), '');
  const typed = `${template(headings).replace('## Expected\n\n', '## Expected\n\n3')}\n## Mine\n`;
  assert.equal(withoutUnfilled(typed, headings), '## Expected\n\n3\n## Mine\n');
});

test('removing an image takes out its links and nothing else', () => {
  const [one, other] = ['image-0123456789ab.png', 'image-ba9876543210.jpg'];
  const text = `Before\n![a](${one})\nSee ![b](./${one} "title") and ![c](${other})\n`;
  assert.deepEqual(pastedIn(text), [one, other]);
  assert.equal(withoutImage(text, one), `Before\nSee  and ![c](${other})\n`);
});
