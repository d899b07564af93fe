// Trees of real projects, prepared by their own package managers, with no network.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { requireOwnCode } from '../../src/runs/pool/environment';
import { pathWith } from '../rig/cache';
import { npmProgram, pythonWithWheels } from '../rig/provision';
import { CART, Project, scratchFolder } from '../support/project';
import { claimApart, expectTests, hostWorktree, landedFiles, release, uncommittedCode, UNTESTED } from './trees';

const python = pythonWithWheels();
Object.assign(process.env, {
  PATH: pathWith(python.programs, path.dirname(npmProgram('pnpm')), path.dirname(process.execPath)),
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
  npm_config_cache: scratchFolder(),
  npm_config_store_dir: scratchFolder(),
  PIP_CONFIG_FILE: '/dev/null',
  PIP_NO_INDEX: '1',
  PIP_FIND_LINKS: python.wheels,
  PIP_COMPILE: '0',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
});

const sh = ({ root }: Project, command: string) => execFileSync('sh', ['-c', command], { cwd: root, stdio: 'pipe' });
const manifest = (name: string, more = {}) =>
  JSON.stringify({ name, version: '1.0.0', type: 'module', main: 'index.js', ...more });
const nodeTest = (from: string, expression: string) =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport * as it from '${from}';\n\n` +
  `test('${expression}', () => assert.ok(${expression}));\n`;

/** Commits what `install` makes of `files`, and sets the board up only then, as a person would. */
function installed(files: Record<string, string>, install: string, ...init: string[]) {
  const project = Project.create(files, { init: false });
  sh(project, install);
  project.ok('init', ...init);
  project.commit();
  return project;
}

type Edit = [file: string, text: string];

/** The checkout's code would stay red, so green shows that the tests ran the tree's. */
async function redThenGreen(project: Project, failing: Edit, fix: Edit, host?: Project) {
  const id = await project.planned('More');
  const { run, tree } = host ? { run: host.ok('claim', id).run, tree: host } : claimApart(project, id);
  tree.write(...failing);
  expectTests(project, run, 'red');
  tree.append(...fix);
  expectTests(project, run, 'green');
  project.ok('report', run, '--summary', 'More.');
  assert.equal(uncommittedCode(project), '');
  await project.land(id);
  assert.deepEqual(landedFiles(project), [failing[0], fix[0]].sort());
  assert.equal(uncommittedCode(project), '');
  assert.ok(project.read(fix[0]).endsWith(fix[1]));
  return tree;
}

test('an npm project has its locked dependency in the tree, and none that the last run left there', async () => {
  const tax = { 'vendor/package/package.json': manifest('tax'), 'vendor/package/index.js': 'export const rate = 2;\n' };
  const pack = 'tar -czf vendor/tax.tgz -C vendor package && rm -r vendor/package';
  const project = installed({ ...CART, ...tax }, `${pack} && npm install --no-audit ./vendor/tax.tgz`);
  const tree = await redThenGreen(
    project,
    ['test/rate.test.js', nodeTest('../src/cart.js', 'it.rate === 2')],
    ['src/cart.js', "export { rate } from 'tax';\n"],
  );
  assert.equal(fs.realpathSync(tree.path('node_modules/tax')), tree.path('node_modules/tax'));

  const { run } = claimApart(project, await project.planned('No tax', UNTESTED));
  sh(tree, 'npm uninstall --no-audit tax');
  release(project, run);
  assert.equal(claimApart(project, await project.planned('Next')).tree.root, tree.root);
  assert.ok(tree.exists('node_modules/tax/index.js'));
});

const WORKSPACE = {
  '.gitignore': 'node_modules/\n',
  'package.json': manifest('shop', { private: true }),
  'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
  'packages/lib/package.json': manifest('@shop/lib'),
  'packages/lib/index.js': 'export const one = 1;\n',
  'packages/app/package.json': manifest('@shop/app', { dependencies: { '@shop/lib': 'workspace:*' } }),
  'packages/app/one.test.js': nodeTest('@shop/lib', 'it.one === 1'),
};

test("a pnpm workspace's packages load each other from the tree, also one that a run has added", async () => {
  const project = installed(WORKSPACE, 'pnpm install', '--test', 'node --test');
  const tree = await redThenGreen(
    project,
    ['packages/app/two.test.js', nodeTest('@shop/lib', 'it.two === 2')],
    ['packages/lib/index.js', 'export const two = 2;\n'],
  );

  const id = await project.planned('A new package', 'tdd: green');
  const { run } = claimApart(project, id);
  tree.write('packages/cli/package.json', manifest('@shop/cli', { dependencies: { '@shop/lib': 'workspace:*' } }));
  tree.write('packages/cli/one.test.js', nodeTest('@shop/lib', 'it.one === 1'));
  sh(tree, 'pnpm install --no-frozen-lockfile');
  expectTests(project, run, 'green');
  project.ok('report', run, '--summary', 'Added.');
  await project.land(id);
  expectTests(project, claimApart(project, await project.planned('Next', 'tdd: green')).run, 'green');
});

test("a host's worktree whose packages are the checkout's is refused, until it has its own", async () => {
  const project = installed(WORKSPACE, 'pnpm install', '--test', 'node --test');
  const host = hostWorktree(project);
  fs.symlinkSync(project.path('packages/app/node_modules'), host.path('packages/app/node_modules'));
  const { run } = host.ok('claim', await project.planned('Two', 'tdd: green'));
  assert.match(host.refused('wrong-code', 'test', run, '--seconds', '600').message, /packages\/app\/node_modules/);
  sh(host, 'rm packages/app/node_modules && pnpm install');
  expectTests(host, run, 'green');
});

test("a host's worktree inside an npm workspace does not pass on the packages above it", async () => {
  const files = {
    ...WORKSPACE,
    '.gitignore': 'node_modules/\n.claude/\n',
    'package.json': manifest('shop', { workspaces: ['packages/*'] }),
    'packages/app/package.json': manifest('@shop/app'),
  };
  const project = installed(files, 'npm install --no-audit', '--test', 'node --test');
  const host = hostWorktree(project, project.path('.claude/worktrees/two'));
  const { run } = host.ok('claim', await project.planned('Two', 'tdd: green'));
  host.refused('wrong-code', 'test', run, '--seconds', '600');
  sh(host, 'npm ci --no-audit');
  expectTests(host, run, 'green');
});

const SHOP = {
  '.gitignore': '.venv/\n__pycache__/\n*.egg-info/\n.coverage\n.pytest_cache/\n',
  'pyproject.toml':
    '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n\n[project]\nname = "shop"\nversion = "1"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
  'src/shop/__init__.py': 'one = 1\n',
  'tests/test_one.py': 'import shop\n\n\ndef test_one():\n    assert shop.one == 1\n',
};
const pythonEdits = (name: string): [Edit, Edit] => [
  [`tests/test_${name}.py`, `import shop\n\n\ndef test_${name}():\n    assert hasattr(shop, "${name}")\n`],
  ['src/shop/__init__.py', `${name} = True\n`],
];

test('a Python project with an editable install in its .venv gets such a .venv in the tree', async () => {
  const project = installed(SHOP, 'python3 -m venv .venv && .venv/bin/python -m pip install -e . pytest pytest-cov');
  const tree = await redThenGreen(project, ...pythonEdits('two'));
  assert.ok(tree.exists('.venv/pyvenv.cfg'));
});

test("an editable install in a shared Python does not hide the code of a tree, nor that of a host's worktree", async () => {
  const shared = path.join(scratchFolder(), 'env');
  const install = `python3 -m venv --without-pip --system-site-packages ${shared} && ${shared}/bin/python -m pip install --no-build-isolation -e .`;
  const project = installed(SHOP, install, '--test', `${shared}/bin/python -m pytest`);
  await redThenGreen(project, ...pythonEdits('two'));
  const host = await redThenGreen(project, ...pythonEdits('three'), hostWorktree(project));

  const sandbox = ['sh', '-c', `touch ${shared}/confined; echo A warning; "$@"`, 'sh'];
  const { PYTHONPATH } = await requireOwnCode(host.board, project.board.config.test, sandbox);
  assert.ok(PYTHONPATH.startsWith(host.path('src')) && fs.existsSync(`${shared}/confined`));
});
