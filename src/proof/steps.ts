// The simple commands behind a command line, as far as package scripts, shell scripts and makefiles tell. It guesses
// where it must, so it reads any line, unlike `quick/plain-commands.ts`.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { scriptsOf, textOf } from './project';

export interface Step {
  text: string;
  /** Its failure keeps the next step from running. */
  stops: boolean;
}

const STEP = /((?:"[^"]*"|'[^']*'|\d?>&\d|[^;&|\n])+)(&&|\|\||[;&|\n]|$)/g;
const SCRIPT_CALL =
  /^(?:npm|pnpm|yarn|bun)(?: -s| --silent)? (?:run(?:-script)? )?(?:-s )?([\w:.-]+)(?: --(?= |$))?(.*)$/;
const RUNNER =
  /(^|[\s/\\])(pytest|py\.test|unittest|jest|vitest|_?mocha|ava|tap|jasmine|gotestsum|nextest|ctest|rspec|phpunit|bats|mvnw?|gradlew?)(\.\w+)?(\s|$)|\s--test(\s|$)|\b(go|cargo|dotnet|bun|deno|playwright|react-scripts) test\b/;
const DEEPEST = 5;

export const isRunner = (text: string): boolean => RUNNER.test(text) && !/\b(install|add)\b/.test(text);

/** `strict` is for lines that end at the first failure, as under `set -e`. */
export function splitSteps(line: string, strict = false): Step[] {
  return [
    ...line
      .replace(/\\\r?\n/g, ' ')
      .replace(/^\s*#.*/gm, '')
      .matchAll(STEP),
  ]
    .map(([, text = '', joint = '']) => ({
      text: text.replace(/^(\s|[({@]|(do|then|else|exec)\s)+|[\s)]+$/g, ''),
      stops: joint === '&&' || (strict && ['', ';', '\n'].includes(joint)),
    }))
    .filter(({ text }) => text);
}

/** The package script that a step calls, and the arguments that it hands on. */
function scriptCalled(step: string): { name: string; rest: string } | undefined {
  const [, name, rest = ''] = SCRIPT_CALL.exec(step) ?? [];
  return name ? { name, rest } : undefined;
}

function stepsBehind(text: string, workDir: string): Step[] | undefined {
  const { name = '', rest = '' } = scriptCalled(text) ?? {};
  const scripts = name ? scriptsOf(workDir) : {};
  if (scripts[name])
    return splitSteps([scripts[`pre${name}`], scripts[name] + rest, scripts[`post${name}`]].filter(Boolean).join('&&'));
  const several = /^(?:run-s|npm-run-all2?) (.*)/.exec(text)?.[1]?.split(/\s+/);
  if (several) return several.filter((one) => one[0] !== '-').map((one) => ({ text: `npm run ${one}`, stops: true }));
  const target = /^make(?: -\w+)* ([\w-]+)$/.exec(text)?.[1];
  const rule =
    target && new RegExp(`^${target}:(.*)\\r?\\n((?:\\t.*\\r?\\n?)*)`, 'm').exec(textOf(workDir, 'Makefile'));
  if (rule) return splitSteps(`${rule[1]?.replace(/#.*/, '').replace(/\S+/g, 'make $&\n')}\n${rule[2]}`, true);
  const [, shell, file = ''] = /^((?:ba|z)?sh (?:-\w+ )*)?([\w./-]+)/.exec(text) ?? [];
  const found = shell || file.includes('/') ? statSync(join(workDir, file), { throwIfNoEntry: false }) : undefined;
  const source = found?.isFile() && found.size < 100_000 ? textOf(workDir, file) : '';
  if (!source || !(shell || /^#!.*\b(ba|z)?sh\b/.test(source))) return undefined;
  return splitSteps(source, /^\s*set -\w*e|^#!.* -\w*e/m.test(source) || / -\w*e/.test(shell ?? ''));
}

export function stepsOf(command: string, workDir: string): Step[] {
  const expand = (step: Step, depth: number): Step[] => {
    const inner = depth < DEEPEST ? stepsBehind(step.text, workDir) : undefined;
    if (!inner?.length) return [step];
    return inner.flatMap((one, at) => expand(at === inner.length - 1 ? { ...one, stops: step.stops } : one, depth + 1));
  };
  return splitSteps(command).flatMap((step) => expand(step, 0));
}
