// Format 1, as released. If this fails, a stored board would no longer open as it did: mend the code, not the vectors.
import assert from 'node:assert/strict';
import { createHash, createPublicKey, verify } from 'node:crypto';
import test from 'node:test';
import vectors from '../../docs/format-vectors.json' with { type: 'json' };
import { digest } from '../../src/core/documents/digest';
import { changesSinceApproval } from '../../src/core/item';
import { eventData } from '../../src/core/log/events';
import { Project } from '../support/project';
import { historyOf } from './logs';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const lines = vectors.events.map(({ line }) => line);

test('ids and seals are what the format says, checked without the product', () => {
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: vectors.publicKey }, format: 'jwk' });
  for (const { line, id } of vectors.events) {
    const { seal, ...event } = JSON.parse(line);
    assert.equal(sha256(JSON.stringify(event)), id);
    if (event.actor.kind === 'person')
      assert.ok(verify(null, Buffer.from(`gateboard/1\n${id}`), key, Buffer.from(seal.signature, 'base64url')));
  }
  assert.deepEqual(new Set(lines.map((line) => JSON.parse(line).type)), new Set(Object.keys(eventData)));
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
