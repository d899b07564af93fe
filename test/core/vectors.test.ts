// Formats 1 and 2. If this fails, a stored board would no longer open as it did: mend the code, not the vectors.
import assert from 'node:assert/strict';
import { createHash, createPublicKey, verify } from 'node:crypto';
import test from 'node:test';
import second from '../../docs/format-2-vectors.json' with { type: 'json' };
import vectors from '../../docs/format-vectors.json' with { type: 'json' };
import { digest } from '../../src/core/documents/digest';
import { changesSinceApproval } from '../../src/core/item';
import { stepOf } from '../../src/core/log/confirmed';
import { eventData, featuresOf, TDD_MODES } from '../../src/core/log/events';
import { readLog, writeLine } from '../../src/core/log/lines';
import { rivalsIn } from '../../src/core/log/rivals';
import { filesOf, patchIdOf } from '../../src/git/diff';
import { Project } from '../support/project';
import { historyOf } from './logs';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const lines = vectors.events.map(({ line }) => line);

test('ids and seals are what the format says, checked without the product', () => {
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: vectors.publicKey }, format: 'jwk' });
  for (const { line, id } of [...vectors.events, ...second.events, ...second.twoReports.events]) {
    const { seal, ...event } = JSON.parse(line);
    assert.equal(sha256(JSON.stringify(event)), id);
    if (event.actor.kind === 'person')
      assert.ok(verify(null, Buffer.from(`gateboard/1\n${id}`), key, Buffer.from(seal.signature, 'base64url')));
  }
  const known = [...vectors.events, ...second.twoReports.events, ...second.events.filter(({ ignored }) => !ignored)];
  assert.deepEqual(new Set(known.map(({ line }) => JSON.parse(line).type)), new Set(Object.keys(eventData)));
});

test('each event leads to its stated status', () => {
  for (const [index, { id, status, conflict }] of vectors.events.entries()) {
    const { state, heads } = historyOf(lines.slice(0, index + 1), vectors.publicKey);
    assert.ok(heads.includes(id), `event ${index} has an effect`);
    assert.equal(state.conflict ? true : state.status, conflict ?? status, `after event ${index}`);
  }
});

test('digests', () => {
  for (const { text, digest: expected, documents } of vectors.digests) {
    assert.equal(sha256(text), expected);
    for (const document of documents) assert.equal(digest(document), expected);
  }
});

test('a stored board opens whole', () => {
  const project = Project.create({}, { init: false });
  for (const [file, text] of Object.entries(vectors.files)) project.write(`.gateboard/${file}`, text);
  project.write(project.itemFile(vectors.item, 'log.jsonl'), lines.toReversed().join('\n'));
  project.ok('check');
  const { status, closedHolds, report, verifications } = project.ok('show', vectors.item);
  assert.deepEqual(
    [status, closedHolds[1].answers[0].choices, report.files, verifications.length],
    ['done', ['Yes'], ['src/cart.js'], 1],
  );
  assert.deepEqual(changesSinceApproval(project.item(vectors.item), project.board), []);
});

const secondLines = second.events.map(({ line }) => line);

function secondBoard(log: string[]) {
  const project = Project.create({}, { init: false });
  for (const [file, text] of Object.entries(second.files)) project.write(`.gateboard/${file}`, text);
  project.write(project.itemFile(second.item, 'log.jsonl'), log.join('\n'));
  return project;
}

test('format 2: each event leads to its stated status, past what may be ignored, and the board opens whole', () => {
  for (const [index, { id, status, ignored = false }] of second.events.entries()) {
    const { state, heads, problems } = historyOf(secondLines.slice(0, index + 1), second.publicKey);
    assert.deepEqual([state.status, heads.includes(id), problems], [status, !ignored, []], `after event ${index}`);
  }
  const project = secondBoard(secondLines);
  project.ok('check');
  const item = project.item(second.item);
  assert.deepEqual(item.history.state.contract.checks, ['npm run lint']);
  assert.deepEqual(
    item.history.state.comments.map(({ text, reply }) => [text, reply.text]),
    [['Why 2?', 'The cart holds two prices.']],
  );
  assert.deepEqual(changesSinceApproval(item, project.board), []);
});

test('format 2: two reports are rivals until one is chosen, and a done that chose none stays legal', () => {
  const { events, unchosen } = second.twoReports;
  const after = (some) => historyOf([...secondLines.slice(0, 3), ...some.map(({ line }) => line)], second.publicKey);
  for (const [index, { id, status, report, rivals = [] }] of events.entries()) {
    const { state, heads } = after(events.slice(0, index + 1));
    const runs = rivalsIn(state).map(({ run }) => run);
    assert.deepEqual([state.status, heads.includes(id), runs.sort()], [status, true, rivals], `after event ${index}`);
    if (!rivals.length) assert.equal(state.report?.run, report);
  }
  const { state } = after([...events.slice(0, 4), unchosen]);
  assert.deepEqual([state.status, rivalsIn(state)], [unchosen.status, []]);
});

test('format 2: a retirement is sealed as an event is, and only what it keeps stays good', () => {
  const { files, id, must, after, status } = second.retirement;
  const { seal, ...body } = JSON.parse(files['people/owner.retired']);
  assert.equal(sha256(JSON.stringify(body)), id);
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: seal.key }, format: 'jwk' });
  assert.ok(verify(null, Buffer.from(`gateboard/1\n${id}`), key, Buffer.from(seal.signature, 'base64url')));
  const project = secondBoard(secondLines.slice(0, after));
  assert.equal(project.card(second.item).status, 'done');
  project.append('.gateboard/config.yml', `must: [${must}]\n`);
  for (const [file, text] of Object.entries(files)) project.write(`.gateboard/${file}`, text);
  assert.deepEqual([project.board.problem, project.card(second.item).status], [undefined, status]);
});

test('format 2: an event is written in the lowest version that says it all', () => {
  for (const { line, id } of [...second.twoReports.events, ...second.events.filter(({ ignored }) => !ignored)]) {
    const { type, data, parents, at, actor } = JSON.parse(line);
    assert.equal(writeLine({ type, data, parents, at, actor }).id, id);
  }
});

test('format 2: what must be understood and is not makes the item or the board read-only', () => {
  for (const { why, line } of second.readOnly) {
    const { newer, damaged } = readLog([...secondLines.slice(0, 2), line].join('\n'));
    assert.deepEqual([newer?.code, damaged], ['newer-format', []], why);
  }
  secondBoard([...secondLines.slice(0, 2), second.readOnly[0].line]).refused('newer-format', 'claim', second.item);
  const project = secondBoard(secondLines);
  project.append('.gateboard/config.yml', 'must: [an-example]\n');
  project.refused('newer-format', 'submit', 'More');
});

test('a contract key or a tdd mode that format 1 lacks names a feature, so that no older reader skips it', () => {
  const { contract } = lines.map((line) => JSON.parse(line)).find(({ type }) => type === 'approved').data;
  const keys = Object.keys(eventData.approved.shape.contract.shape).filter((key) => !(key in contract));
  const modes = TDD_MODES.filter((mode) => !['red-green', 'green', 'none'].includes(mode));
  for (const more of [...keys.map((key) => ({ [key]: ['any'] })), ...modes.map((tdd) => ({ tdd }))])
    assert.notDeepEqual(featuresOf({ type: 'approved', data: { contract: { ...contract, ...more } } }), []);
});

test("a change's patch is what the format says, and survives a rebase and the user's settings", async () => {
  const { before, after, text, base, head, patch, files, versions } = second.change;
  assert.equal(sha256(text), patch);
  const project = Project.create(before, { init: false });
  project.git('switch', '-qc', 'item');
  project.git('rm', '-rq', 'src');
  for (const [file, content] of Object.entries(after)) project.write(file, content);
  project.commit();
  const last = () => ({
    base: project.git('rev-parse', 'HEAD~^{tree}'),
    head: project.git('rev-parse', 'HEAD^{tree}'),
  });
  assert.deepEqual(last(), { base, head });

  project.git('switch', '-q', 'main');
  project.ok('init');
  project.edit('src/cart.js', 'export const one = 1;', '// Two more\n// lines\nexport const one = 1.0;');
  project.commit();
  const { board } = project;
  assert.equal(await patchIdOf(board, { base, head }), patch);
  const changed = await filesOf(board, { base, head });
  assert.deepEqual([changed.map(({ path }) => path), changed.map(stepOf)], [files, versions]);
  project.git('rebase', '-q', 'main', 'item');
  const amend = () => project.git('commit', '-qa', '--amend', '--no-edit');
  project.append('.gateboard/config.yml', '# The board is no part of it.\n');
  amend();
  const settings = {
    'core.quotePath': 'false',
    'diff.noprefix': 'true',
    'diff.algorithm': 'patience',
    'diff.context': '9',
  };
  for (const setting of Object.entries(settings)) project.git('config', ...setting);
  assert.notEqual(last().head, head);
  assert.equal(await patchIdOf(board, last()), patch);
  project.edit('src/cart.js', 'count = 2', 'count =  2');
  amend();
  assert.notEqual(await patchIdOf(board, last()), patch);
});
