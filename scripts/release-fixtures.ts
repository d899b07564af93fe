// Makes the clones in test/fixtures/release with the real Gateboard 0.1.0, which it builds from this repository's
// history. Run it from the project's root: `npx tsx scripts/release-fixtures.ts`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { newPrivateKey } from '../src/store/seals';

const RELEASE = 'c3e60de';
/** The release records absolute paths, so they must say nothing of the machine. */
const SCRATCH = '/tmp/gateboard-release';
const FIXTURES = path.resolve('test/fixtures/release');
const [source, root] = [path.join(SCRATCH, 'source'), path.join(SCRATCH, 'cart')];
const env = { PATH: process.env.PATH, HOME: SCRATCH, PERSONS_KEY: newPrivateKey() };

function run([program = '', ...args]: string[], cwd = root, input = ''): string {
  return execFileSync(program, args, { cwd, env, input, encoding: 'utf8' });
}

const program = (name: string): string[] => [process.execPath, path.join(source, 'dist', `${name}.cjs`)];
const person = (verb: string, id: string): string => run([...program('person'), verb, id]);
const gateboard = (...args: string[]): Record<string, string> =>
  JSON.parse(run([...program('cli'), ...args, '--json'])) as Record<string, string>;

function buildRelease(): void {
  run(['git', 'clone', '-q', process.cwd(), source], SCRATCH);
  run(['git', 'checkout', '-q', RELEASE], source);
  fs.symlinkSync(fs.realpathSync('node_modules'), path.join(source, 'node_modules'));
  run([process.execPath, 'scripts/build.mjs'], source);
  buildSync({
    entryPoints: [path.join(FIXTURES, 'person.ts')],
    outfile: path.join(source, 'dist/person.cjs'),
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    alias: { '@release': source },
    define: { BUILD_ID: '"release"' },
    logLevel: 'error',
  });
}

function write(file: string, text: string): void {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
}

/** One tool call of a guarded chat. */
function guarded<Reply>(tool_name: string, tool_input: object, perform: () => Reply): Reply {
  const call = { session_id: 'chat', cwd: root, tool_use_id: randomUUID(), tool_name, tool_input };
  const hook = (event: object): string => run(program('hook'), root, JSON.stringify({ ...call, ...event }));
  assert.doesNotMatch(hook({ hook_event_name: 'PreToolUse' }), /"deny"/);
  const reply = perform();
  hook({ hook_event_name: 'PostToolUse', tool_response: JSON.stringify(reply ?? '') });
  return reply;
}

function edit(file: string, content: string): void {
  guarded('Write', { file_path: path.join(root, file), content }, () => write(file, content));
}

const code = (name: string, value: number): string => `export const ${name} = ${value};\n`;
const test = (name: string): string =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { ${name} } from '../src/${name}.js';\n\n` +
  `test('${name} is one', () => assert.equal(${name}, 1));\n`;

function plan(name: string): string {
  const { id = '' } = gateboard('submit', name, '--body', `Make \`${name}\` one (not zero).`);
  person('accepted', id);
  write(`.gateboard/items/${id}/plan.md`, '---\nscope: [src/**, test/**]\n---\n## Steps\n\n1. Set it\n');
  person('approve', id);
  return id;
}

/** Claims an item, shows red, and sets its value. Gives the run. */
function work(name: string, id: string, value: number): string {
  const { run: claimed = '' } = guarded('gateboard_claim', { id }, () => gateboard('claim', id));
  edit(`test/${name}.test.js`, test(name));
  assert.equal(gateboard('test', claimed).outcome, 'red');
  edit(`src/${name}.js`, code(name, value));
  return claimed;
}

function report(claimed: string): void {
  assert.equal(gateboard('test', claimed).outcome, 'green');
  gateboard('report', claimed, '--summary', 'It is one.');
}

function hold(claimed: string): void {
  gateboard('hold', claimed, '--reason', 'Unclear', '--questions', '[{"prompt":"One or two?"}]');
}

function pack(name: string): void {
  const neutral = ['--owner=0', '--group=0', '--numeric-owner', '--sort=name'];
  run(['tar', ...neutral, '-czf', path.join(FIXTURES, `${name}.tar.gz`), '.']);
}

function makeClones(): void {
  const names = ['landed', 'reported', 'aside', 'held'];
  write('package.json', '{ "name": "cart", "type": "module", "scripts": { "test": "node --test" } }\n');
  write('README.md', '# Cart\n');
  write('stamp.js', "import fs from 'node:fs';\n\nfs.appendFileSync('README.md', 'Stamped.\\n');\n");
  for (const name of names) write(`src/${name}.js`, code(name, 0));
  run(['git', 'init', '-q', '-b', 'main', '--template=']);
  run(['git', 'config', 'user.name', 'Owner']);
  run(['git', 'config', 'user.email', 'owner@example.invalid']);
  gateboard('init');
  const [landed = '', reported = '', aside = '', held = ''] = names.map(plan);
  run(['git', 'add', '-A']);
  run(['git', 'commit', '-qm', 'Start']);

  report(work('landed', landed, 1));
  person('done', landed);
  person('commit', landed);
  write('src/draft.js', "// The person's draft.\n");
  report(work('reported', reported, 1));
  hold(work('aside', aside, 2));
  const last = work('held', held, 2);
  pack('live');
  guarded('Bash', { command: 'node stamp.js' }, () => run([process.execPath, 'stamp.js']));
  hold(last);
  pack('resting');
}

fs.mkdirSync(SCRATCH);
try {
  fs.mkdirSync(root);
  buildRelease();
  makeClones();
} finally {
  fs.rmSync(SCRATCH, { recursive: true, force: true });
}
