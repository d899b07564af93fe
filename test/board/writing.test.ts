// Filing from the form, and editing on the card.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { textOf } from '../../src/core/documents/item-text';
import { LIMITS } from '../../src/core/limits';
import type { ItemText } from '../../src/core/writing';
import { unexplained } from '../../src/hook/detection/explained';
import { editItem, editText } from '../../src/operations/person/edit';
import { fileItem, termsFor } from '../../src/operations/person/file';
import type { Filing } from '../../src/operations/person/file';
import { undo } from '../../src/operations/person/move';
import { keepPasted, readPasted } from '../../src/store/images';
import { itemIds } from '../../src/store/item-ids';
import { keepWriting, readWriting } from '../../src/store/writing';
import { Project } from '../support/project';

const project = Project.create();
const TEXT = { description: 'Carts have items.', acceptance: 'Two count as 2' };

async function file(more: Partial<Filing> = {}) {
  const filing = { itemType: 'requirement', title: 'Count', text: TEXT, ...more } as const;
  return (await fileItem(project.board, project.person, filing)).id;
}

async function refusedToFile(more: Partial<Filing>, message: RegExp) {
  const before = itemIds(project.board);
  await assert.rejects(file(more), message);
  assert.deepEqual(itemIds(project.board), before);
}

const shown = (id: string) => textOf(project.item(id).file.body);
const edit = (id: string, change: Partial<ItemText>, base = shown(id)) =>
  editText(project.board, { id, base, mine: { ...base, ...change } });
const png = (fill: number, size = 100) =>
  Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(size, fill)]);
const linking = (...names: string[]) => ({ ...TEXT, description: names.map((name) => `![](${name})`).join('\n') });

test('an item is filed, or accepted in the same step, and its draft goes only then', async () => {
  keepWriting(project.board, 'requirement', { title: ' ', ...TEXT });
  await refusedToFile({ title: ' ', decision: 'accept' }, /title/);
  assert.equal(readWriting(project.board, 'requirement')?.description, TEXT.description);
  assert.equal(
    project.read(project.itemFile(await file())),
    '---\ntitle: Count\nstatus: submitted\n---\n\nCarts have items.\n\n## Acceptance\n\n- [ ] Two count as 2\n',
  );
  assert.equal(readWriting(project.board, 'requirement'), undefined);
  const card = project.card(await file({ decision: 'accept' }));
  assert.deepEqual([card.status, card.readyFor, card.problems], ['accepted', 'plan', []]);
});

test('approving on the form seals the terms that were shown, and no others', async () => {
  for (const [itemType, tdd] of [
    ['requirement', 'auto'],
    ['bug', 'red-green'],
    ['bug', 'green'],
  ] as const) {
    const terms = await termsFor(project.board, itemType);
    const id = await file({ itemType, decision: { terms: terms.version, tdd } });
    const { digests: _words, ...sealed } = project.item(id).history.state.contract!;
    assert.deepEqual(sealed, { ...terms.contract, tdd });
    assert.deepEqual([project.card(id).readyFor, project.needs(id)], ['implement', []]);
  }
  const config = project.read('.gateboard/config.yml');
  const { version } = await termsFor(project.board, 'requirement');
  project.edit('.gateboard/config.yml', /^test:.*/m, 'test: echo passed');
  await refusedToFile({ decision: { terms: version, tdd: 'auto' } }, /settings changed/);
  project.edit('.gateboard/config.yml', /^test:.*/m, 'test: ""');
  const untested = await termsFor(project.board, 'requirement');
  assert.deepEqual(untested.modes, ['none']);
  await refusedToFile({ decision: { terms: untested.version, tdd: 'green' } }, /test command/);
  project.write('.gateboard/config.yml', config);
});

test('a pasted image joins the item when it is saved, and leaves with its link', async () => {
  const [first, second, unused] = [1, 2, 3].map((fill) => keepPasted(project.board, png(fill)));
  const id = await file({ text: linking(first) });
  const images = () => fs.readdirSync(project.path(project.itemFile(id, ''))).filter((name) => name.endsWith('.png'));
  assert.deepEqual(images(), [first]);
  assert.deepEqual(fs.readFileSync(project.path(project.itemFile(id, first))), png(1));
  assert.deepEqual([readPasted(project.board, first), readPasted(project.board, unused)], [undefined, png(3)]);
  await edit(id, linking(second));
  assert.deepEqual(images(), [second]);
  await edit(id, linking(first));
  assert.deepEqual(images(), [first]);
});

test('the guard does not take a saved image for the work of a command', async () => {
  const from = Date.now();
  const name = keepPasted(project.board, png(0xff));
  const path = project.itemFile(await file({ text: linking(name) }), name);
  const change = () => ({
    path,
    before: null,
    after: { blob: project.git('hash-object', '-w', path), mode: '100644' },
  });
  assert.deepEqual(await unexplained(project.board, [change()], { from, to: Date.now() }), []);
  project.write(path, png(7));
  assert.equal((await unexplained(project.board, [change()], { from, to: Date.now() })).length, 1);
});

test('images are bounded, and must be images', async () => {
  assert.throws(() => keepPasted(project.board, png(0, LIMITS.imageBytes)), /5 MiB at most/);
  assert.throws(() => keepPasted(project.board, Buffer.from('<svg onload="x()"/>')), /not a PNG/);
  const large = [1, 2, 3, 4, 5].map((fill) => keepPasted(project.board, png(fill, LIMITS.imageBytes - 8)));
  await refusedToFile({ text: linking(...large) }, /20 MiB in all/);
  await refusedToFile({ text: linking('image-000000000000.png') }, /not here/);
  const id = await file({ text: linking(...large.slice(1)) });
  await assert.rejects(edit(id, linking(...large)), /20 MiB in all/);
  assert.deepEqual(shown(id), linking(...large.slice(1)));
});

test('an edit keeps what changed meanwhile, or is refused', async () => {
  const id = await file();
  const base = shown(id);
  project.edit(project.itemFile(id), 'Two count as 2', 'Three count as 3');
  project.edit(project.itemFile(id), 'title: Count', 'title: Count\nowner: Ada');
  await edit(id, { description: 'Mine.' }, base);
  const merged = project.read(project.itemFile(id));
  assert.match(merged, /owner: Ada[^]*\nMine\.\n\n## Acceptance\n\n- \[ \] Three count as 3\n$/);
  keepWriting(project.board, id, { ...base, acceptance: 'Four', base });
  await assert.rejects(edit(id, { acceptance: 'Four' }, base), /changed while you were editing/);
  await assert.rejects(edit(id, { description: '<<<<<<< a\n=======\n>>>>>>> b' }), /conflict/);
  await assert.rejects(edit(id, { description: 'x'.repeat(LIMITS.documentBytes) }), /limit/);
  assert.deepEqual([project.read(project.itemFile(id)), readWriting(project.board, id)?.acceptance], [merged, 'Four']);
});

test('an edit of an approved item needs a new approval', async () => {
  const id = await file({ decision: { terms: (await termsFor(project.board, 'requirement')).version, tdd: 'auto' } });
  await edit(id, { acceptance: 'Something else' });
  assert.deepEqual([project.card(id).readyFor, project.needs(id)], [undefined, ['changed']]);
});

test('an item that was made by hand keeps its place and its age', async () => {
  const changes = {
    title: (id: string) => editItem(project.board, { id, title: 'Renamed' }),
    text: (id: string) => edit(id, { description: 'More words' }),
    undone: async (id: string) => undo(project.board, project.person, await project.move(id, 'accepted')),
  };
  for (const [id, change] of Object.entries(changes)) {
    project.write(project.itemFile(id), '# By hand\n');
    fs.utimesSync(project.path(project.itemFile(id)), new Date('2020-01-02'), new Date('2020-01-02'));
    const { rank } = project.card(id);
    await change(id);
    const card = project.card(id);
    assert.deepEqual([card.createdAt, card.rank, card.problems], ['2020-01-02T00:00:00.000Z', rank, []], id);
  }
});

test('so does one that is saved again in a text editor', (t) => {
  const file = project.itemFile('saved');
  project.write(file, '# By hand\n');
  if (!fs.statSync(project.path(file)).birthtimeMs) return t.skip('This file system keeps no times of birth.');
  const { createdAt } = project.card('saved');
  project.write('saving.tmp', '# By hand\n\nMore.\n');
  fs.utimesSync(project.path('saving.tmp'), new Date(), new Date(Date.now() + 60_000));
  fs.renameSync(project.path('saving.tmp'), project.path(file));
  assert.equal(project.card('saved').createdAt, createdAt);
});

test('a cycle of dependencies is refused, and one that is there already can be undone', async () => {
  const [a, b, c, d] = [await file(), await file(), await file(), await file()];
  const depend = (id: string, ...dependsOn: string[]) => editItem(project.board, { id, dependsOn });
  await depend(a, b);
  project.edit(project.itemFile(b), 'title: Count', `title: Count\ndepends_on: [${c.toLowerCase()}, gone]`);
  await assert.rejects(depend(c, d, a), new RegExp(`${c} → ${a} → ${b} → ${c}`));
  assert.deepEqual(project.card(c).dependsOn, []);
  project.edit(project.itemFile(c), 'title: Count', `title: Count\ndependsOn: [${a}]`);
  await depend(d, a, b);
  await depend(a, b, await file());
  await depend(c);
  assert.deepEqual([project.card(d).dependsOn, project.card(c).dependsOn], [[a, b], []]);
});
