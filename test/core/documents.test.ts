import assert from 'node:assert/strict';
import test from 'node:test';
import fc from 'fast-check';
import * as prettier from 'prettier';
import { DEFAULT_CONFIG, readConfig, unknownConfigKeys, writeConfig } from '../../src/core/documents/config';
import { digest } from '../../src/core/documents/digest';
import { splitFrontMatter, withField, withFrontMatter } from '../../src/core/documents/front-matter';
import { readItemFile } from '../../src/core/documents/item-file';
import { oneLine } from '../../src/core/text';
import { planText } from '../support/project';

const read = (text: string) => readItemFile(text, 'REQ-TEST0');

test('front matter as people type it', () => {
  const cases = {
    '\uFEFF---\r\ntitle: From Notepad\r\n---\r\n': { title: 'From Notepad' },
    '\n\n--- \ntitle: 2.50\n---': { title: '2.50' },
    '---\nTITLE: Shouted\nPriority: Low\nStatus: In Progress\nLabels: db,  cli\ndepends-on: REQ-1\n---\n': {
      title: 'Shouted',
      priority: 'low',
      status: 'in-progress',
      labels: ['db', 'cli'],
      dependsOn: ['REQ-1'],
    },
    '---\ntitle: Follow up #41 # a remark\n---\n': { title: 'Follow up #41 # a remark' },
    '---\ntitle: Short # a remark\nlabels:\n---\n': { title: 'Short', labels: [] },
    '## Only a heading\n\n---\n\ntitle: no\n': {
      title: 'Only a heading',
      body: '## Only a heading\n\n---\n\ntitle: no\n',
    },
    '---\n---\nJust a line.\n': { title: 'Just a line.' },
    '---\ntitle: Quotes one\n---\n```\n<<<<<<< a\n=======\n>>>>>>> b\n```\n': { title: 'Quotes one' },
  };
  for (const [text, expected] of Object.entries(cases))
    assert.deepEqual({ ...read(text), ...expected }, read(text), text);
  assert.match(read('---\ntitle: T\npriority: soonish\n---\n').warnings[0]!.message, /not a priority/);
});

test('what cannot be read names its line and cause', () => {
  const cases = [
    ['---\ntitle: Parser: keep tabs\n---\n', { line: 2, next: /Add quotes/ }],
    ['---\ntitle: T\nowner: @team\n---\n', { line: 3, next: /Add quotes/ }],
    ['---\ntitle: [WIP]\n---\n', { line: 2, next: /Add quotes/ }],
    ['---\ntitle: A\nTitle: B\n---\n', { line: 3, message: /twice/ }],
    ['---\nstatus: done\ntitle:\u00a0A\nlabels: b\n---\n', { line: 3, message: /no-break/ }],
    ['---\ntitle:\u3000A\n---\n', { line: 2, message: /no-break or wide/ }],
    ['---\ntitle: Open\n', { line: 1, message: /never ends/ }],
    ['---javascript\n{ title: globalThis.evaluated = "yes" }\n---\n', { code: 'not-yaml' }],
    [
      '```\n<<<<<<< a\n>>>>>>> b\n```\n<<<<<<< ours\na\n=======\n>>>>>>> theirs\n',
      { line: 5, message: /merge conflict/ },
    ],
    ['---\ntitle: T\n---\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n', { line: 4, message: /merge conflict/ }],
  ] as const;
  for (const [text, expected] of cases) assert.throws(() => read(text), expected, text);
  assert.ok(!('evaluated' in globalThis));
});

const OTHER_LINES = [
  '# a comment',
  '',
  'ticket: 007',
  'due:   2027-03-01  # soon',
  'map: {a: 1, b: [x]}',
  'notes: |\n  status: done\n  ---',
  "quoted: 'it''s'",
  'list:\n  - a\n  - b',
  '名前: 値',
];
const layout = fc.record({
  mark: fc.constantFrom('', '\uFEFF'),
  eol: fc.constantFrom('\n', '\r\n'),
  lines: fc.shuffledSubarray(OTHER_LINES),
  at: fc.nat(9),
  key: fc.constantFrom('status: ', 'Status:   '),
  old: fc.constantFrom('submitted', '"Done"', "'planned'"),
  comment: fc.constantFrom('', '  # why'),
  body: fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('---\nstatus: done\n---\n$1 $&')),
});

test('changing a value keeps every other byte', () => {
  const property = fc.property(layout, ({ mark, eol, lines, at, key, old, comment, body }) => {
    const file = (all: string[]) => `${mark}${['---', ...all, '---', ''].join('\n').replaceAll('\n', eol)}${body}`;
    const saying = (value: string) => file(lines.toSpliced(at, 0, key + value + comment));
    assert.equal(withField(saying(old), 'status', 'accepted'), saying('accepted'));
    assert.equal(withField(saying(old), 'status', undefined), file(lines));
    assert.equal(withField(file(lines), 'status', 'accepted'), file([...lines, 'status: accepted']));
  });
  fc.assert(property, { seed: 20270102, numRuns: 400 });
  assert.equal(withField('\uFEFF# Plain\r\n', 'status', 'done'), '\uFEFF---\r\nstatus: done\r\n---\r\n# Plain\r\n');
  assert.equal(withField('---\nlabels:\n  - a\nstatus:\n---\n', 'labels', ['b']), '---\nlabels: [b]\nstatus:\n---\n');
  assert.equal(withField('---\nstatus:\ntitle: T\n---\n', 'status', 'done'), '---\nstatus: done\ntitle: T\n---\n');
  const plain = (status: string) => `---\r\n# status: old\r\nsubstatus: old\r\nstatus: ${status}\r\n---\r\nstatus: old`;
  assert.equal(withField(plain('in-progress'), 'status', 'done'), plain('done'));
});

test('any title, label and body are read back as they were given', () => {
  const signs = fc.string({ unit: fc.constantFrom(...'a1 :#-[]{},\'"*&@|>~\\%é中'), minLength: 1 });
  const line = fc
    .oneof(signs, fc.constantFrom('null', '~', '---', 'true', '1.10'))
    .map(oneLine)
    .filter(Boolean);
  const property = fc.property(line, line, fc.string(), (title, label, text) => {
    const body = `${text}\n`;
    const written = withFrontMatter({ title, labels: [label] }, body);
    assert.deepEqual({ ...read(written), title, labels: [label], body }, read(written));
    assert.equal(read(withField(written, 'title', label)).title, label);
  });
  fc.assert(property, { seed: 20270103, numRuns: 1000 });
});

test('the digest is blind to a formatter and to ticks, and to nothing that changes the meaning', async () => {
  const { body } = splitFrontMatter(
    `${planText()}\nTitle\n=====\n\n+ a < b, snake_case and \`src/*\`\n+ [link](http://example.invalid/a)\n\n***\n`,
  );
  for (const options of [{}, { proseWrap: 'always', printWidth: 20, endOfLine: 'crlf' }] as const) {
    assert.equal(digest(await prettier.format(body, { parser: 'markdown', ...options })), digest(body));
  }
  assert.equal(digest(body.replace('[ ]', '[x]')), digest(body));
  assert.equal(digest('Zürich'.normalize('NFD')), digest('Zürich'));
  for (const [from, to] of [
    ['a < b', 'a > b'],
    ['src/*', 'src/**'],
    ['as 2', 'as -2'],
    ['invalid/a', 'invalid/b'],
    ['Weights.', '~~Weights.~~'],
    ['.length', '.size'],
  ]) {
    assert.notEqual(digest(body.replace(from!, to!)), digest(body), to);
  }
});

test('config.yml', () => {
  assert.deepEqual(readConfig(writeConfig(DEFAULT_CONFIG)), DEFAULT_CONFIG);
  const typed =
    '\uFEFFFormat: 1\r\nTests: Inline\r\ntime_limit: 5 min\r\nrequire-claim: No\r\nprotected: a/{b,c}, d\r\n';
  assert.deepEqual(readConfig(typed), {
    ...DEFAULT_CONFIG,
    tests: 'inline',
    timeLimit: 300,
    requireClaim: false,
    protected: ['a/{b,c}', 'd'],
  });
  assert.throws(() => readConfig('format: 3\ntimeLimit: later'), { code: 'newer-format' });
  assert.throws(() => readConfig('test: x\nrequireClaim: maybe'), { line: 2 });
  assert.match(unknownConfigKeys('protect: [a]')[0]!.message, /"protect" is not a setting/);
});
