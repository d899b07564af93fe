// How a fresh tree gets its dependencies, where config.yml does not say.
import { has, textOf, venvIn } from './project';

export type HasLock = (folder: string, name: string) => boolean;

const WINDOWS = process.platform === 'win32';

const BY_LOCK_FILE: Record<string, (workDir: string) => string> = {
  'pnpm-lock.yaml': () => 'pnpm install --frozen-lockfile --prefer-offline',
  'yarn.lock': (workDir) => `yarn install ${has(workDir, '.yarnrc.yml') ? '--immutable' : '--frozen-lockfile'}`,
  'bun.lock': () => 'bun install --frozen-lockfile',
  'bun.lockb': () => 'bun install --frozen-lockfile',
  'package-lock.json': () => 'npm ci --prefer-offline --no-audit --no-fund',
  'npm-shrinkwrap.json': () => 'npm ci --prefer-offline --no-audit --no-fund',
};

const OTHER_LOCK_FILES: Record<string, string> = {
  'uv.lock': 'uv sync --frozen',
  'poetry.lock': 'poetry install',
  'pdm.lock': 'pdm sync',
  'Pipfile.lock': 'pipenv sync --dev',
  'Gemfile.lock': 'bundle install',
  'composer.lock': 'composer install --no-interaction',
  'mix.lock': 'mix deps.get',
};

const REQUIREMENTS = ['requirements.txt', 'requirements-dev.txt', 'requirements-test.txt'];

/** Whether a change to this file calls for running `setup` again. */
export function isDependencyFile(file: string): boolean {
  const manifests =
    /^(package\.json|pnpm-workspace\.yaml|pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|\.gitmodules)$/;
  const name = file.slice(file.lastIndexOf('/') + 1);
  return /[.-]lock(b|\.json|\.yaml|file)?$|^(go\.sum|npm-shrinkwrap\.json)$/.test(name) || manifests.test(name);
}

/** A package of a workspace has its lock file further up, where its package manager finds it. */
function nodeSetup(workDir: string, upwards: readonly string[], hasLock: HasLock): string | undefined {
  if (!has(workDir, 'package.json')) return undefined;
  for (const folder of upwards) {
    const lock = Object.keys(BY_LOCK_FILE).find((name) => hasLock(folder, name));
    if (lock) return BY_LOCK_FILE[lock]?.(folder);
  }
  const needsAny = /"(dev|optional)?dependencies"\s*:\s*\{\s*"|"workspaces"/i.test(textOf(workDir, 'package.json'));
  return needsAny ? 'npm install --no-package-lock --prefer-offline --no-audit --no-fund' : undefined;
}

/** With no lock file, a tree gets an environment like the one that the checkout has. */
function venvSetup(workDir: string, checkout: string): string | undefined {
  const venv = venvIn(checkout);
  if (!venv) return undefined;
  const project = textOf(workDir, 'pyproject.toml');
  const extras = /^\[project\.optional-dependencies\]([^]*?)(?=^\[|$(?![^]))/m.exec(project)?.[1] ?? '';
  const wanted = ['test', 'tests', 'testing', 'dev'].filter((name) => new RegExp(`^${name}\\s*=`, 'm').test(extras));
  const installable = has(workDir, 'setup.py') || /^\[(project|build-system)\]/m.test(project);
  const packages = [
    ...REQUIREMENTS.filter((file) => has(workDir, file)).map((file) => `-r ${file}`),
    ...(installable ? [`-e ".${wanted.length ? `[${wanted.join(',')}]` : ''}"`] : []),
    'pytest pytest-cov',
  ];
  const python = WINDOWS ? `${venv}\\Scripts\\python` : `${venv}/bin/python`;
  return `${WINDOWS ? 'python' : 'python3'} -m venv ${venv} && ${python} -m pip install -q ${packages.join(' ')}`;
}

/** Empty for a project that needs none. `upwards` are the folders from the board's root to the top of the worktree. */
export function proposeSetup(upwards: readonly string[], checkout: string, hasLock: HasLock = has): string {
  const [workDir = checkout] = upwards;
  const locked = Object.entries(OTHER_LOCK_FILES).filter(([name]) => hasLock(workDir, name));
  const hasPythonLock = locked.some(([name]) => /^(uv|poetry|pdm|Pipfile)\./.test(name));
  return [
    has(upwards.at(-1) ?? workDir, '.gitmodules') && 'git submodule update --init --recursive',
    nodeSetup(workDir, upwards, hasLock),
    ...locked.map(([, command]) => command),
    !hasPythonLock && venvSetup(workDir, checkout),
  ]
    .filter(Boolean)
    .join(' && ');
}
