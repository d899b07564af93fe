import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withLineBreaks } from '../../src/cli/line-breaks';
import { readConfig } from '../../src/core/documents/config';
import { readItemFile } from '../../src/core/documents/item-file';
import { readPlan } from '../../src/core/documents/plan';

const readItem = (text: string) => readItemFile(text, 'REQ-TEST0');
const ITEM = '---\ntitle: Export\nstatus: accepted\nlabels:\n  - csv\n---\n\nText.\n\n---\n\nMore.\n';
const PLAN = '---\nscope: [src/**]\ntdd: none\n---\n\n## Goal\n';

test('front matter that no longer opens the file is refused, with its cause and line', () => {
  const slips: [(text: string) => string, RegExp, number][] = [
    [(text) => `A note\n${text}`, /above the front matter, which starts on line 2/, 1],
    [(text) => `\n# Heading\n\nSee: this\n\n${text}`, /above the front matter, which starts on line 6/, 2],
    [(text) => text.slice(4), /lost its first "---"/, 1],
    [(text) => text.slice(3), /lost its first "---"/, 2],
    [(text) => text.slice(1), /lost its first "---"/, 1],
    [(text) => `typed${text}`, /lost its first "---"/, 1],
    [(text) => `# a comment\n${text.slice(4)}`, /lost its first "---"/, 1],
    [(text) => text.slice(4).replace('\n---', '\n\n---'), /lost its first "---"/, 1],
    [(text) => `\`\`\`markdown\n${text}\`\`\`\n`, /inside a code block/, 1],
  ];
  for (const [slip, message, line] of slips) {
    for (const saved of [(text: string) => text, (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      assert.throws(() => readItem(saved(slip(ITEM))), { message, line }, slip(ITEM));
      assert.throws(() => readPlan(saved(slip(PLAN))), { message, line }, slip(PLAN));
    }
  }
});

test('a hand-made item with no front matter is valid, whatever rules and keys its text has', () => {
  for (const rest of [
    'Status: blocked\nPriority: high\n\n---\n\nMore.\n',
    '---\n\nNote: soon\n\n---\n',
    '---\n\npriority: high\n\n## Steps\n\n- One\n\n---\n',
    'This file fails:\n\n```\n---\ntitle: x\n---\n```\n',
    'Part\n---\n\nThe title: too long.\nIt wraps.\n\n---\n',
  ])
    assert.equal(readItem(`# By hand\n\n${rest}`).title, 'By hand');
  assert.equal(readItem('# By hand\r\rText.\r\r---\r\rMore.\r').title, 'By hand');
  assert.equal(readItem('By hand\n\nstatus: waiting for Ann\n\n---\n\nMore.\n').title, 'By hand');
});

test('a file that was saved oddly is refused, and not read as an empty one', () => {
  const CONFIG = '# The command.\ntest: make check\nworkerTime: 60\n';
  for (const [read, text] of [
    [readItem, ITEM],
    [readPlan, PLAN],
    [readConfig, CONFIG],
  ] as const) {
    assert.throws(() => read(text.replaceAll('\n', '\r')), { code: 'line-ends' });
    assert.throws(() => read(`\uFEFF${text.replaceAll('\n', '\r')}\n`), { code: 'line-ends' });
    assert.throws(() => read(text.replace(/(?<=[\].])\n|(?<=Export)\n/, '\r')), { code: 'line-ends' });
    assert.throws(() => read(Buffer.from(text, 'utf16le').toString()), { code: 'not-utf8' });
    assert.throws(() => read(`\`\`\`yaml\n${text}\`\`\`\n`), /inside a code block/);
  }
});

test("a near miss of a key is named, and a key of one's own is not", () => {
  const inPlan = (yaml: string) => readPlan(`---\n${yaml}\n---\n`).slips?.map(({ message }) => message);
  const inItem = (yaml: string) => readItem(`---\n${yaml}\n---\n`).slips.map(({ message }) => message);
  const named = (typed: string, meant: string) => [`"${typed}" is ignored, and looks like a misspelt "${meant}".`];
  for (const [read, typed, value, meant] of [
    [inPlan, 'scopes', '["src/**"]', 'scope'],
    [inPlan, 'Scoep', '\n  - README.md', 'scope'],
    [inPlan, 'scopes', 'src, test', 'scope'],
    [inPlan, 'ttd', 'none', 'tdd'],
    [inPlan, 'tdd_mode', 'Red green', 'tdd'],
    [inPlan, 'testCommand', 'make check', 'test'],
    [inItem, 'titel', '导出', 'title'],
    [inItem, 'label', 'csv', 'labels'],
    [inItem, 'depends', '[REQ-4D8QT]', 'dependsOn'],
    [inItem, 'priorty', 'high', 'priority'],
  ] as const)
    assert.deepEqual(read(`${typed}: ${value}`), named(typed, meant));
  for (const own of ['test: make\ntests: unit', 'tests: 5\nbdd: yes\ntext: plain\nscore: 0.5', 'scopes: { a: b }'])
    assert.deepEqual(inPlan(own), []);
  assert.deepEqual(inItem('due: May\nstates: done\ntags: [a]\ntypes: [ts]\ndepends: the weather'), []);
});

test('fields that have lost both of their "---" lines are named', () => {
  const [inItem] = readItem(ITEM.replaceAll('---\n', '')).slips;
  const [inPlan] = readPlan(PLAN.replaceAll('---', '')).slips ?? [];
  assert.deepEqual(
    [inItem, inPlan].map((problem) => [problem?.line, problem?.message.split(',')[0]]),
    [
      [1, '"title" is read as text'],
      [2, '"scope" is read as text'],
    ],
  );
  assert.deepEqual(readPlan('scope: Only the cart.\n').slips, []);
});

test('a lookalike of a space or a colon is named where it loses something, and a command is read as it looks', () => {
  const lines = ({ slips = [] }: { slips?: { line?: number; message: string }[] }) =>
    slips.map(({ line, message }) => /no-break or wide space/.test(message) && line);
  assert.deepEqual(lines(readPlan(`${PLAN}\n-\u00A0Prose\n\n## Steps\n\n1. One\n2.\u00A0Two\n`)), [13]);
  assert.deepEqual(lines(readItem('# 导出\n\n##\u3000验收说明\n\n-\u3000能打开\n')), [3]);
  assert.deepEqual(lines(readItem('# Pasted\n\n-\u00A0Prose\n\n## Acceptance\n\n- It\u00A0opens\n')), []);
  assert.throws(() => readItem('---\ntitle: 导出\npriority：high\n---\n'), { message: /colon .* wide/, line: 3 });

  const [typed, command] = ['pytest\u00A0-k "a\u00A0b"', 'pytest -k "a\u00A0b"'];
  const { test, setup, checks } = readConfig(`test: ${typed}\nsetup: ${typed}\nchecks: ${typed}\n`);
  assert.deepEqual([test, setup, ...checks, readPlan(`---\ntest: ${typed}\n---\n`).test], Array(4).fill(command));
});

test('a typed backslash-n is a line break where it lays out Markdown, and is never changed unsaid', () => {
  const read = (typed: string) => withLineBreaks(typed, 'body');
  for (const [typed, text] of [
    [String.raw`One.\n\nTwo.`, 'One.\n\nTwo.'],
    [
      String.raw`Steps:\r\n1. Open C:\new\notes\n2. Type ` + '`a\\nb`',
      'Steps:\n1. Open C:\\new\\notes\n2. Type `a\\nb`',
    ],
    ['Run:\\n```sh\\nmake\\n```', 'Run:\n```sh\nmake\n```'],
  ] as const) {
    assert.equal(read(typed).text, text);
    assert.match(read(typed).note ?? '', /read as a line break/);
  }
  for (const typed of [String.raw`Split on \n too`, String.raw`Split on "\n\n"`, String.raw`src\new.ts`]) {
    assert.equal(read(typed).text, typed);
    assert.match(read(typed).note ?? '', /kept as typed/);
  }
  for (const text of ['Real\n\\n- kept', 'Only `\\n- code`']) assert.deepEqual(read(text), { text });
});
