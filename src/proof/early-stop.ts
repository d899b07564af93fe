// Runners that stop at the first failure. Behind a known failure, they would hide every later test.
import { configurationOf } from './project';
import { isRunner, splitSteps } from './steps';

const LONG_FLAG = / (?:--exitfirst|--?fail-?fast(?:=true)?|--(?:maxfail|bail)(?:[= ](?:[1-9]\d*|true))?)(?= |$)/g;
const TURNED_OFF = / (--(maxfail|bail)[= ](0|false)|--no-(bail|fail-fast))( |$)/;

function withoutFlags(step: string): string {
  if (!isRunner(step) || TURNED_OFF.test(step)) return step;
  const plain = step.replace(LONG_FLAG, '');
  if (/\b(mocha|jest)\b/.test(step)) return plain.replace(/ -b(?= |$)/, '');
  return plain.replace(/(?<=\bpy\.?test\b.*) -([qvsl]*)x([qvsl]*)(?= |$)/, (_, before: string, after: string) =>
    before || after ? ` -${before}${after}` : '',
  );
}

/** The command and the environment under which every test runs, as far as the board can see to that. */
export function runningToTheEnd(
  command: string,
  env: NodeJS.ProcessEnv,
): { command: string; env: Record<string, string> } {
  return {
    command: splitSteps(command).reduce((line, { text }) => line.replace(text, () => withoutFlags(text)), command),
    // This outranks `addopts` in pytest's configuration.
    env: { PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ''} --maxfail=0 --continue-on-collection-errors`.trim() },
  };
}

/** Whether a flag of this step, or the configuration of its runner, makes it stop early. */
export function stopsEarly(step: string, workDir: string): boolean {
  if (withoutFlags(step) !== step) return true;
  const runner = /\b(jest|vitest|mocha)\b/.exec(step)?.[1];
  if (!runner || TURNED_OFF.test(step)) return false;
  return /\bbail["']?\s*:\s*(true|[1-9])/.test(configurationOf(workDir, runner, step));
}
