// A real git repository with a board, driven through the built CLI as an agent, and through the operations as a person.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cardOf } from '../../src/core/item';
import type { TddMode } from '../../src/core/log/events';
import { approve } from '../../src/operations/person/approve';
import { confirmDone } from '../../src/operations/person/done';
import { answerHold } from '../../src/operations/person/holds';
import { move } from '../../src/operations/person/move';
import { itemDetail } from '../../src/operations/views/detail';
import { openBoard } from '../../src/store/board';
import { Catalog } from '../../src/store/catalog';
import { requireItem } from '../../src/store/item';
import { requirePlace } from '../../src/store/place';
import { newPrivateKey, personWith } from '../../src/store/seals';
import { warmCli } from './warm-cli';

export const DIST = path.resolve(import.meta.dirname, '../../dist');
export const CLI = path.join(DIST, 'cli.cjs');

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-test-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
process.env.GATEBOARD_TREES = path.join(scratch, 'trees');

export const scratchFolder = () => fs.mkdtempSync(path.join(scratch, 'p'));

/** As they are installed. The bytecode stays behind, since other tests may be writing it. */
export function copyPrograms(to: string) {
  const filter = (file: string) => path.basename(file) !== '.compiled';
  for (const part of ['dist', 'media/agents'])
    fs.cpSync(path.join(DIST, '..', part), path.join(to, part), { recursive: true, filter });
}

export const newPerson = (name = 'Owner') => personWith(name, newPrivateKey());

const callWarm = warmCli(CLI, scratchFolder);

export const testFile = (name, expression, expected) =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport * as cart from '../src/cart.js';\n\n` +
  `test('${name}', () => {\n  assert.equal(cart.${expression}, ${expected});\n});\n`;

/** A small project with node:test. */
export const CART = {
  'package.json': JSON.stringify({ name: 'cart', type: 'module', scripts: { test: 'node --test' } }, null, 2),
  '.gitignore': 'node_modules/\ndist/\n',
  'README.md': '# Cart\n',
  'src/cart.js': 'export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n',
  'test/total.test.js': testFile('adds prices', 'total([1, 2])', 3),
};

export class Project {
  person = newPerson();

  constructor(readonly root = scratchFolder()) {}

  /** Commits `files` and, unless `init` is false, a board set up by `gateboard init`. Mutants take time, so few tests have them. */
  static create(
    files: Record<string, string> = CART,
    { init = [] as string[] | false, root = scratchFolder(), mutants = false } = {},
  ) {
    const project = new Project(root);
    project.git('init', '-q', '-b', 'main');
    project.identify();
    for (const [file, text] of Object.entries(files)) project.write(file, text);
    if (init) project.ok('init', ...init);
    if (init && !mutants) project.edit('.gateboard/config.yml', /^proofTime:.*/m, 'proofTime: 0');
    project.commit('Start');
    return project;
  }

  identify() {
    this.git('config', 'user.name', 'Owner');
    this.git('config', 'user.email', 'owner@example.invalid');
  }

  clone(...options: string[]) {
    const clone = new Project();
    this.git('clone', '-q', ...options, this.root, clone.root);
    clone.identify();
    return clone;
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  commit(message = 'Work') {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
  }

  path(file: string) {
    return path.join(this.root, file);
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file: string) {
    return fs.existsSync(this.path(file));
  }

  write(file: string, content: string | Uint8Array) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content);
  }

  append(file: string, text: string) {
    fs.appendFileSync(this.path(file), text);
  }

  edit(file: string, from: string | RegExp, to: string) {
    const text = this.read(file);
    assert.notEqual(text.replace(from, to), text, `${from} is not in ${file}`);
    this.write(file, text.replace(from, to));
    // The file system's clock lags by a tick, which would date this edit before the move that it follows.
    const now = new Date(Date.now() + 1);
    fs.utimesSync(this.path(file), now, now);
  }

  itemFile(id: string, name = 'item.md') {
    return `.gateboard/items/${id}/${name}`;
  }

  /** The CLI, as it prints. */
  run(args: string[], input?: string) {
    return spawnSync(process.execPath, [CLI, ...args], { cwd: this.root, encoding: 'utf8', input, maxBuffer: 1e9 });
  }

  /** The CLI with --json, without blocking. */
  start(...args: string[]): Promise<Record<string, never>> {
    return new Promise((resolve) =>
      execFile(process.execPath, [CLI, ...args, '--json'], { cwd: this.root }, (_error, stdout) =>
        resolve(JSON.parse(stdout)),
      ),
    );
  }

  /** The CLI with --json. `COLD_CLI=1` gives every call a process of its own, as those that take signals have anyway. */
  private call(args: string[]) {
    if (process.env.COLD_CLI || ['run', 'doctor'].includes(args[0]!)) return this.run([...args, '--json']);
    return callWarm(this.root, [...args, '--json']);
  }

  ok(...args: string[]) {
    const { status, stdout, stderr } = this.call(args);
    assert.equal(status, 0, `gateboard ${args.join(' ')}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  refused(code: string, ...args: string[]) {
    const { status, stdout, stderr } = this.call(args);
    const { error } = JSON.parse(stdout || '{}');
    assert.equal(error?.code, code, `gateboard ${args.join(' ')}: ${stdout}${stderr}`);
    assert.equal(status, code === 'usage' ? 2 : 1);
    assert.ok(error.next.length > 5, 'a refusal says what to do next');
    return error;
  }

  get board() {
    return openBoard(requirePlace(this.root));
  }

  item(id: string) {
    return requireItem(this.board, id);
  }

  card(id: string) {
    return cardOf(this.item(id), this.board);
  }

  needs(id: string) {
    return this.card(id).needs.map((need) => need.kind);
  }

  async catalog() {
    const catalog = new Catalog();
    await catalog.refresh(this.board);
    return catalog;
  }

  async detail(id: string) {
    return (await itemDetail(this.board, await this.catalog(), id, true))!;
  }

  move(id: string, to, more = {}) {
    return move(this.board, this.person, { cards: [this.card(id)], to, gesture: 'menu', ...more });
  }

  /** Confirm done. Gives the commit. */
  land(id: string, wishes = {}) {
    return confirmDone(this.board, this.person, { ...this.card(id), ...wishes });
  }

  approve(id: string, tdd?: TddMode) {
    return approve(this.board, this.person, this.card(id), tdd);
  }

  /** Answers a hold of one text question. */
  answer(id: string, text: string, { reason = '', allowPaths = false } = {}) {
    const hold = this.item(id).history.state.holds[0]!.id;
    return answerHold(this.board, this.person, {
      ...this.card(id),
      hold,
      answers: [{ choices: [], text }],
      reason,
      allow: allowPaths,
    });
  }

  async accepted(title: string, ...flags: string[]): Promise<string> {
    const { id } = this.ok('submit', title, ...flags);
    await this.move(id, 'accepted');
    return id;
  }

  /** `plan` is the front matter of plan.md. */
  async planned(title: string, plan = '', ...flags: string[]): Promise<string> {
    const id = await this.accepted(title, ...flags);
    if (plan) this.write(this.itemFile(id, 'plan.md'), `---\n${plan}\n---\n`);
    await this.approve(id);
    return id;
  }
}

export const COUNT_TEST = testFile('counts items', 'count([1, 2])', 2);
export const COUNT_CODE = 'export function count(prices) {\n  return prices.length;\n}\n';

/** A plan with every part filled in. */
export const planText = (scope = '["src/**", "test/**"]') => `---
scope: ${scope}
---

## Goal

Count the items in a *cart*.

## Not doing

Weights.

## Options compared

|Way|Cost|
|-|-|
|Length|none|

## Decisions

Use the length, since __every__ entry is one item:

\`\`\`js
const count = prices => prices.length
\`\`\`

## Steps

* [ ] Write the failing test
* [ ] Add the count function

## Acceptance

1) Two prices count as 2
1) An empty cart counts as 0
`;
