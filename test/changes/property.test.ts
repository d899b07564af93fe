// Every edit adds a word that exists nowhere else, P… by the person and A… by an agent, so each can be looked for in the
// files, the index, the branch and the item's ref. `SEEDS=100-199` runs other sequences than the usual ones.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import fc from 'fast-check';
import { Refusal } from '../../src/core/refusal';
import { moveChange } from '../../src/operations/person/change';
import { rounds } from '../support/soak';
import { Agent, Denied, Desk, FILES } from './desk';

const [FIRST_SEED, LAST_SEED] = (process.env.SEEDS ?? `1-${rounds(3, 6)}`).split('-').map(Number) as [number, number];
const STEPS = 45;
const SHARED = ['src/a.txt', 'src/b.txt'];
const SPARE = ['src/spare1.txt', 'src/spare2.txt', 'src/spare3.txt'];
/** The refusals that leave the person something to do. Any other is a fault. */
const EXPECTED = ['paused', 'merge-conflict', 'entangled', 'needs-uncommitted', 'mixed', 'in-the-way', 'edited-since'];

interface Task {
  id: string;
  stage: 'planned' | 'running' | 'held' | 'reported' | 'dropped' | 'done';
  marks: string[];
  agent?: Agent;
}

const marksIn = (text: string) => new Set(text.match(/\b[PA]\d+\b/g));
const reached: Record<string, number> = {};
const count = (what: string) => void (reached[what] = (reached[what] ?? 0) + 1);

class Story {
  readonly told: string[] = [];
  private readonly tasks: Task[] = [];
  private readonly persons: string[] = [];
  private readonly deleted: string[] = [];
  private readonly dice: number[];
  private made = 0;
  /** Where the person's own commands, and the landings so far, have left the index and the branch. */
  private staged = new Set<string>();
  private committed = new Set<string>();

  constructor(
    private readonly desk: Desk,
    seed: number,
  ) {
    this.dice = fc.sample(fc.nat(99_999), { seed, numRuns: STEPS * 20, unbiased: true });
  }

  private pick<One>(some: readonly One[]): One {
    return some[this.dice.pop()! % some.length]!;
  }

  /** A spare file counts as a mark, so that its deletion is followed too. */
  private marksAt(...where: string[]) {
    const args = ['grep', '-hoE', '-e', '[PA][0-9]+|spare[0-9]', ...where, '--', 'src'];
    const { stdout, stderr } = spawnSync('git', args, { cwd: this.desk.root, encoding: 'utf8' });
    assert.equal(stderr, '');
    return new Set(stdout.split('\n').filter(Boolean));
  }

  private onDisk() {
    return marksIn(Object.values(this.desk.files()).join('\n'));
  }

  /** On a line of its own anywhere, next to an earlier edit, or on that edit's very line. */
  private withMark(text: string, mark: string) {
    const lines = text.split('\n').slice(0, -1);
    const edited = [...lines.keys()].filter((at) => marksIn(lines[at]!).size);
    const how = edited.length ? this.pick(['anywhere', 'anywhere', 'anywhere', 'next', 'same']) : 'anywhere';
    const at = this.pick(how === 'anywhere' ? [...lines.keys()] : edited);
    if (how === 'same') lines[at] += ` ${mark}`;
    else lines.splice(at + this.pick([0, 1]), 0, mark);
    this.told.push(`  ${mark} ${how} at ${at}`);
    return `${lines.join('\n')}\n`;
  }

  private personSteps() {
    const { desk } = this;
    const mark = () => (this.persons.push(`P${++this.made}`), this.persons.at(-1)!);
    const git = (...commands: string[][]) => {
      for (const command of commands) desk.git(...command);
      [this.staged, this.committed] = [this.marksAt('--cached'), this.marksAt('HEAD')];
    };
    const commit = ['commit', '-q', '--allow-empty', '-m', 'Mine'];
    const some = () => this.pick(Object.keys(desk.files()).filter((file) => /^src\/(?!spare)/.test(file)));
    const edit = (file = some()) => {
      this.told.push(`  ${file}`);
      desk.write(file, this.withMark(desk.read(file), mark()));
    };
    return {
      'person edits': () => edit(),
      'person edits a shared file': () => edit(this.pick(SHARED)),
      'person creates': () => desk.write(`src/mine${this.made}.txt`, `${mark()}\n`),
      'person deletes': () => {
        this.deleted.push(this.pick(SPARE));
        fs.rmSync(desk.path(this.deleted.at(-1)!), { force: true });
      },
      'person stages': () => git(['add', this.pick([some(), 'src'])]),
      'person commits': () => git(...this.pick([[], [['add', some()]], [['add', 'src']]]), commit),
    };
  }

  private async agentEdits(task: Task, byShell: boolean) {
    const agent = task.agent!;
    const mark = `A${++this.made}`;
    const file = this.pick([...SHARED, ...SHARED, `src/new/${mark.toLowerCase()}.txt`]);
    const isNew = !SHARED.includes(file);
    const text = isNew ? `${mark}\n` : this.withMark(agent.read(file), mark);
    this.told.push(`  ${mark} in ${file}`);
    const at = text.split('\n').findIndex((line) => marksIn(line).has(mark));
    const script = text.split('\n')[at] === mark ? `${Math.max(at, 1)}s/$/\\n${mark}/` : `${at + 1}s/$/ ${mark}/`;
    if (!byShell) await agent.write(file, text);
    else await agent.shell(isNew ? `mkdir -p src/new && echo ${mark} > ${file}` : `sed -i '${script}' ${file}`);
    task.marks.push(mark);
    count(byShell ? 'commands' : 'edits');
  }

  private async claim(task: Task, apart: boolean) {
    const lying = this.tasks.filter(({ id }) => this.desk.work(id).site?.worktree === this.desk.board.worktree);
    const agent = await new Agent(this.desk, task.id).claim(apart);
    Object.assign(task, { agent, stage: 'running' });
    for (const { id } of lying) if (this.desk.work(id).site?.worktree !== this.desk.board.worktree) count('set-asides');
    if (apart) count('runs apart');
    for (const file of this.desk.work(task.id).conflicts) {
      const resolved = agent.read(file).replace(/^(<{7}|={7}|>{7}).*\n/gm, '');
      if (resolved !== agent.read(file)) await agent.write(file, resolved);
    }
    await this.agentEdits(task, false);
  }

  private async land(task: Task) {
    await this.desk.land(task.id);
    task.stage = 'done';
    for (const mark of task.marks) for (const marks of [this.staged, this.committed]) marks.add(mark);
    const disk = this.onDisk();
    for (const mark of task.marks) assert.ok(disk.has(mark), `${mark} has landed, and is not in the checkout`);
    count('landings');
  }

  private async drop(task: Task) {
    await this.desk.drop(task.id);
    task.stage = 'dropped';
    const left = this.desk.work(task.id).site?.paths ?? [];
    for (const [file, text] of Object.entries(this.desk.files()))
      for (const mark of task.marks.filter((one) => marksIn(text).has(one) && !this.committed.has(one)))
        assert.ok(left.includes(file), `${mark} was dropped, and nothing says that it is still in ${file}`);
    count('drops');
  }

  private taskSteps(task: Task): Record<string, () => unknown> {
    const { desk } = this;
    const { id, agent } = task;
    const then = (stage: Task['stage'], act: () => Promise<unknown>) => () => act().then(() => (task.stage = stage));
    const running = this.tasks.filter(({ stage }) => stage === 'running');
    const isFree = (apart: boolean) => !running.some((other) => (other.agent!.folder !== desk.root) === apart);
    const drop = () => this.drop(task);
    const land = () => this.land(task);
    const report = then('reported', () => agent!.report());
    const moves = isFree(false) &&
      desk.work(id).change && {
        move: () => moveChange(desk.board, id, desk.work(id).site ? 'set-aside' : 'bring-back'),
      };
    return {
      planned: {
        ...(isFree(false) && { claim: () => this.claim(task, false), 'claim here': () => this.claim(task, false) }),
        ...(isFree(true) && this.pick([true, false]) && { 'claim apart': () => this.claim(task, true) }),
      },
      running: {
        edit: () => this.agentEdits(task, false),
        command: () => this.agentEdits(task, true),
        'another command': () => this.agentEdits(task, true),
        report,
        'report now': report,
        'give up': then('planned', () => agent!.release()),
        ...this.pick([
          { hold: then('held', () => agent!.hold()) },
          { release: then('planned', () => agent!.release()) },
          this.pick([{ drop }, { hold: then('held', () => agent!.hold()) }]),
        ]),
      },
      held: { answer: then('planned', () => desk.answer(id, 'This way')), ...this.pick([{ drop }, {}]) },
      reported: {
        land,
        'land now': land,
        drop,
        ...this.pick([{ 'send back': then('planned', () => desk.sendBack(id)) }, { ...moves }]),
      },
    }[task.stage as string]!;
  }

  async step() {
    const open = () => this.tasks.filter(({ stage }) => stage !== 'done' && stage !== 'dropped');
    if (open().length < 3) this.tasks.push({ id: await this.desk.ready(), stage: 'planned', marks: [] });
    const options = open().map((task) => [this.tasks.indexOf(task), this.taskSteps(task)] as const);
    const [who, steps] = this.pick<readonly [unknown, Record<string, () => unknown>]>([
      ['the', this.personSteps()],
      ...options.filter(([, some]) => Object.keys(some).length),
    ]);
    const [name, act] = this.pick(Object.entries(steps));
    this.told.push(`${who} ${name}`);
    try {
      await Promise.resolve(act()).finally(() => {
        // The person's own click may take that item's lines out of the index, and nothing else.
        const own = /^(drop|move)$/.test(name) ? this.tasks[who as number].marks : [];
        for (const mark of own) if (!this.marksAt('--cached').has(mark)) this.staged.delete(mark);
      });
    } catch (error) {
      if (!(error instanceof Denied || (error instanceof Refusal && EXPECTED.includes(error.code)))) throw error;
      this.told.push(`  refused: ${error.message}`);
      count(error instanceof Refusal ? error.code : 'denials');
    }
  }

  check() {
    const [disk, staged, committed] = [this.onDisk(), this.marksAt('--cached'), this.marksAt('HEAD')];
    for (const mark of [...this.persons, ...marksIn([...committed, ...staged].join())])
      assert.ok(disk.has(mark), `${mark} has left the checkout`);
    for (const file of SPARE) assert.equal(this.desk.exists(file), !this.deleted.includes(file), file);
    assert.deepEqual(committed, this.committed, 'the branch holds what was committed or landed, and no more');
    assert.deepEqual(staged, this.staged, 'the index holds what was staged or landed, and no more');
    for (const { id, stage, marks, agent } of this.tasks) {
      assert.doesNotMatch(agent?.told ?? '', /undo|put .*back|revert/i);
      if (stage === 'running' || stage === 'done' || !marks.length) continue;
      const saved = this.marksAt(`refs/gateboard/${id}/head`);
      for (const mark of marks) assert.ok(saved.has(mark), `${mark} is not on the ref of its item`);
      assert.notEqual(this.desk.work(id).trouble?.doing, 'save');
    }
  }

  async play() {
    [this.staged, this.committed] = [this.marksAt('--cached'), this.marksAt('HEAD')];
    for (let step = 0; step < STEPS; step++) {
      await this.step();
      this.check();
    }
  }
}

test("no sequence of runs and decisions loses, moves or lands the person's work, or loses an agent's", async (t) => {
  const spares = SPARE.map((file) => [file, `${/spare\d/.exec(file)![0]}\n`]);
  const start = Desk.with({ ...FILES, ...Object.fromEntries(spares) });
  start.write('.gateboard/config.yml', `${start.read('.gateboard/config.yml').replace(/^jobs:.*\n/m, '')}jobs: 2\n`);
  start.commit();
  for (let seed = FIRST_SEED; seed <= LAST_SEED; seed++) {
    await t.test(`seed ${seed}`, async () => {
      const desk = start.copy();
      const story = new Story(desk, seed);
      await story.play().catch((error) => {
        const files = SHARED.map((file) => desk.read(file).replaceAll('\n', '|'));
        throw new Error([error.message, ...story.told, ...files].join('\n'), { cause: error });
      });
    });
  }
  t.diagnostic(JSON.stringify(reached));
  for (const what of ['landings', 'drops', 'set-asides', 'runs apart', 'edits', 'commands'])
    assert.ok(reached[what]! >= 3, `too few ${what}`);
});
