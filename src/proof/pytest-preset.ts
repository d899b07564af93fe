import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestSetup } from '../core/results';
import { has, JUNIT, RESULTS, textOf, VENV_NAMES } from './project';

const CONFIGS = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const COBERTURA = `${RESULTS}/coverage.xml`;
const TESTS = ['**/test_*.py', '**/*_test.py', '**/{conftest,tests}.py', '**/{test,tests}/**'];
const MODULES = ['pytest', 'pytest_cov', 'coverage', 'ruff', 'flake8', 'mypy', 'pyright'];
const LIST_MODULES = `import importlib.util as u; print(*filter(u.find_spec, '${MODULES.join(' ')}'.split()))`;

interface Python {
  command: string;
  modules: string[];
}

function isPythonProject(workDir: string): boolean {
  const names = ['.', 'test', 'tests']
    .filter((folder) => has(workDir, `${folder}/`))
    .flatMap((folder) => readdirSync(join(workDir, folder)));
  return (
    has(workDir, 'pytest.ini', 'pyproject.toml', 'setup.py') ||
    names.some((name) => /^(test_.*|.*_test|conftest)\.py$/.test(name))
  );
}

/** Runs nothing from the project: its own environment is judged by its files. */
export function findPython(workDir: string): Python {
  for (const [lock, tool] of Object.entries({ 'uv.lock': 'uv', 'poetry.lock': 'poetry' })) {
    const locked = [...textOf(workDir, lock).matchAll(/^name = "(.+)"/gm)].map(([, name = '']) =>
      name.replace('-', '_'),
    );
    if (locked.includes('pytest')) return { command: `${tool} run python`, modules: locked };
  }
  for (const venv of VENV_NAMES) {
    if (has(workDir, `${venv}/Scripts/python.exe`, `${venv}/bin/python`) && has(workDir, `${venv}/pyvenv.cfg`)) {
      const windows = has(workDir, `${venv}/Scripts`);
      const libraries = windows ? ['Lib'] : readdirSync(join(workDir, venv, 'lib')).map((version) => `lib/${version}`);
      const installed = (name: string): boolean =>
        has(workDir, ...libraries.map((lib) => `${venv}/${lib}/site-packages/${name}`));
      return {
        command: windows ? `"${venv}\\Scripts\\python"` : `${venv}/bin/python`,
        modules: MODULES.filter(installed),
      };
    }
  }
  const commands = process.platform === 'win32' ? ['python', 'py'] : ['python3', 'python', '/usr/bin/python3'];
  for (const command of commands) {
    // With no folder on the module path, a file in the current one cannot pose as a library.
    const script = `import sys; sys.path.pop(0); ${LIST_MODULES}`;
    const { stdout } = spawnSync(command, ['-c', script], {
      cwd: tmpdir(),
      encoding: 'utf8',
      timeout: 10_000,
      windowsHide: true,
    });
    const modules = stdout?.trim().split(' ') ?? [];
    if (modules.includes('pytest')) return { command, modules };
  }
  return { command: commands[0] ?? '', modules: [] };
}

export function pytestPreset(workDir: string): TestSetup | undefined {
  if (!isPythonProject(workDir)) return undefined;
  const { command, modules } = findPython(workDir);
  // -B, because byte code that git does not ignore would count as a change.
  const python = `${command} -B -m`;
  const pytest = `pytest --junitxml=${JUNIT}`;
  const setup = { tests: TESTS, junit: [JUNIT], coverage: [COBERTURA] };
  // For the same reason pytest-cov, which leaves .coverage in the root, is used only where that is expected.
  const expected = /^\/?\.coverage\*?\s*$/m.test(textOf(workDir, '.gitignore'));
  const report = `--cov-report=xml:${COBERTURA}`;
  const settings = CONFIGS.map((file) => textOf(workDir, file)).join('\n');
  const own = /^\s*addopts\s*=.*(\r?\n[ \t].*)*/gm;
  const measures = settings.match(own)?.some((options) => /^[^#\n]*--cov(?![\w-])/m.test(options));
  // A threshold holds only where the project measures by itself, and then for the files that it has chosen.
  if (modules.includes('pytest_cov') && measures) return { ...setup, test: `${python} ${pytest} ${report}` };
  if (modules.includes('pytest_cov') && expected)
    return { ...setup, test: `${python} ${pytest} --cov=. --cov-fail-under=0 ${report}` };
  if (!modules.includes('coverage')) return { ...setup, test: `${python} ${pytest}`, coverage: [] };
  const data = `--data-file=${RESULTS}/.coverage`;
  return {
    ...setup,
    test: `${python} coverage run ${data} --source=. -m ${pytest} && ${python} coverage xml ${data} -i --fail-under=0 -o ${COBERTURA}`,
  };
}
