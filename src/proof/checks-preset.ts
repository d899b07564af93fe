// The linters and type checkers that a project has already chosen for itself.
import { watches } from './gaps';
import { has, isOnPath, packageManager, scriptsOf, textOf } from './project';
import { findPython } from './pytest-preset';
import { isRunner, stepsOf } from './steps';

const SUBJECT = '(types?|format(ting)?|fmt|prettier|style)';
const CHECKING_SCRIPT = new RegExp(
  `^((es|ox|style)?lint(:[\\w:-]+)?|${SUBJECT}[:-]?check|(check|test)[:-]?(${SUBJECT}|lint)|check)$`,
  'i',
);
const WRITING_NAME = /fix|write|watch|staged/i;
const WRITES =
  /\s--(fix|write|apply(-unsafe)?|in-place)(=true)?(?![\w=-])|\b(prettier|gofmt|shfmt)\b.* -w\b|\b(dprint fmt|gts fix|lint-staged)\b|\bvue-cli-service lint(?!.*--no-fix)/;
const STARTS_SCRIPTS = /^(run-[ps]|npm-run-all2?|concurrently|(npm|pnpm|yarn) run)\b/;

/** Each tool's arguments, its own files of settings, and its section in a shared one. */
const PYTHON_TOOLS = {
  ruff: { args: ' check --no-fix .', files: ['ruff.toml', '.ruff.toml'], section: /^\[tool\.ruff[\].]/m },
  flake8: { args: '', files: ['.flake8'], section: /^\[flake8\]/m },
  mypy: { args: ' .', files: ['mypy.ini', '.mypy.ini'], section: /^\[(tool\.)?mypy\]/m },
  pyright: { args: '', files: ['pyrightconfig.json'], section: /^\[tool\.pyright\]/m },
};

const textsOf = (command: string, workDir: string): string[] => stepsOf(command, workDir).map(({ text }) => text);

/** A command's steps, and those of the scripts that it starts several of at once, as `run-p lint:*` does. */
function everyStep(command: string, workDir: string): string[] {
  const steps = textsOf(command, workDir);
  const words = steps.flatMap((step) =>
    STARTS_SCRIPTS.test(step) ? step.replace(/\bp?npm:|["']/g, '').split(' ') : [],
  );
  const started = Object.keys(scriptsOf(workDir)).filter((name) =>
    words.some((word) => (word.endsWith('*') ? name.startsWith(word.replace(/\*+$/, '')) : word === name)),
  );
  return [...steps, ...started.flatMap((name) => textsOf(`npm run ${name}`, workDir))];
}

function scriptChecks(workDir: string): string[] {
  const names = Object.keys(scriptsOf(workDir)).filter(
    (name) => CHECKING_SCRIPT.test(name) && !WRITING_NAME.test(name),
  );
  const isUnfit = (step: string): boolean => WRITES.test(step) || watches(step.replaceAll('"', '')) || isRunner(step);
  return names
    .map((name) => `${packageManager(workDir)} run ${name}`)
    .filter((command) => !everyStep(command, workDir).some(isUnfit));
}

function pythonChecks(workDir: string, tested: readonly string[]): string[] {
  const shared = ['pyproject.toml', 'setup.cfg', 'tox.ini'].map((file) => textOf(workDir, file)).join('\n');
  const configured = Object.entries(PYTHON_TOOLS).filter(
    ([tool, { files, section }]) =>
      (has(workDir, ...files) || section.test(shared)) && !tested.some((step) => step.split(/[\s/\\]/).includes(tool)),
  );
  if (configured.length === 0) return [];
  const { command, modules } = findPython(workDir);
  const mypySettings = [shared, ...PYTHON_TOOLS.mypy.files.map((file) => textOf(workDir, file))].join('\n');
  // A path on the command line would outrank the files that the settings name.
  const namesFiles = /^\[(tool\.)?mypy\].*(\r?\n(?!\[).*)*?\r?\n(files|packages|modules)\s*=/m.test(mypySettings);
  return configured.flatMap(([tool, { args }]) => {
    const start = modules.includes(tool) ? `${command} -m ${tool}` : isOnPath(tool) && tool;
    return start ? `${start}${tool === 'mypy' && namesFiles ? '' : args}` : [];
  });
}

function usesClippy(workDir: string): boolean {
  const inManifest = /^\[(workspace\.)?lints\.clippy\]/m.test(textOf(workDir, 'Cargo.toml'));
  const configured = inManifest || (has(workDir, 'Cargo.toml') && has(workDir, 'clippy.toml', '.clippy.toml'));
  return configured && isOnPath('cargo-clippy');
}

/** Commands that only read, and that add something to `test` and to each other. */
export function proposeChecks(workDir: string, test: string): string[] {
  const tested = everyStep(test, workDir);
  const candidates = [
    ...scriptChecks(workDir),
    ...pythonChecks(workDir, tested),
    ...(has(workDir, 'go.mod') ? ['go vet ./...'] : []),
    ...(usesClippy(workDir) ? ['cargo clippy --workspace'] : []),
  ].map((command) => ({ command, steps: everyStep(command, workDir) }));
  const run = new Set(tested);
  const checks: string[] = [];
  // A script that calls others goes first, and so stands for them.
  for (const { command, steps } of candidates.sort((one, other) => other.steps.length - one.steps.length)) {
    if (steps.some((step) => !run.has(step))) checks.push(command);
    for (const step of steps) run.add(step);
  }
  return checks;
}
