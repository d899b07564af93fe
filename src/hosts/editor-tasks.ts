import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { pathFrom, type ShellCommand } from '../core/guard/action';
import { orNothing } from '../core/or-nothing';
import { quoted, SYSTEM_DIALECT } from './dialect';
import { type Input, list, record, strings } from './tool-input';

const PLATFORM_KEY = process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'osx' : 'linux';

function savedTasks(folder: string): Input[] {
  const text = orNothing(() => readFileSync(join(folder, '.vscode', 'tasks.json'), 'utf8')) ?? '';
  return list(record(parse(text)).tasks).map(record);
}

export interface EditorTask {
  label: string;
  commands: ShellCommand[];
}

function taskCommands(definition: Input, folder: string): ShellCommand[] {
  const task = { ...definition, ...record(definition[PLATFORM_KEY]) };
  const filled = (text: string): string => text.replace(/\$\{(workspaceFolder|workspaceRoot|cwd)\}/g, () => folder);
  const texts = (value: unknown): string[] =>
    list(value)
      .flatMap((one) => (typeof one === 'string' ? [one] : strings(record(one), 'value')))
      .map(filled);
  // VS Code quotes an argument of a shell task only if it has a space, so `>` and `&&` keep their meaning.
  const args = texts(task.args).map((arg) =>
    task.type === 'process' || /\s/.test(arg) ? quoted(arg, SYSTEM_DIALECT) : arg,
  );
  const cwd = pathFrom(folder, texts(record(task.options).cwd)[0] ?? '.');
  return [{ text: [...texts(task.command), ...args].join(' '), cwd, dialect: SYSTEM_DIALECT }];
}

export function newTask(definition: Input, folder: string): EditorTask {
  return { label: String(definition.label), commands: taskCommands(definition, folder) };
}

/** A task in `.vscode/tasks.json`, with the commands of those it depends on. `id` may start with its type. */
export function savedTask(id: string, folder: string): EditorTask {
  const tasks = savedTasks(folder);
  const needed = new Set(
    tasks.filter(({ label, type }, index) =>
      [label, `${type}: ${label}`, `${type}: ${index}`, `${index}`].includes(id),
    ),
  );
  for (const task of needed) {
    for (const other of tasks) if (list(task.dependsOn).includes(other.label)) needed.add(other);
  }
  const [asked] = needed;
  return { label: String(asked?.label ?? id), commands: [...needed].flatMap((task) => taskCommands(task, folder)) };
}
