// The kinds of tool that hosts have, each as a reader of its input.
import type { Action, ShellCommand } from '../core/guard/action';
import { patchWrites } from '../core/guard/patches';
import { dialectOf } from './dialect';
import { type Input, list, paths, record, strings } from './tool-input';

/** With `lingers`, what the tool starts may go on after it has answered. */
export type Adapter = (input: Input, cwd: string) => Action & { lingers?: true };

/** By the tools' names, separated by spaces. */
export type Tools = Record<string, Adapter>;

const FILE_KEYS = 'filePath file_path path notebook_path uri';

export const patch: Adapter = (input, cwd) => ({
  kind: 'edit',
  writes: strings(input, 'input command patch').flatMap((text) => patchWrites(text, cwd)),
});

export const edit: Adapter = (input, cwd) => {
  const files = [input, ...list(input.replacements).map(record)].flatMap((one) => paths(one, FILE_KEYS, cwd));
  if (files.length === 0) return patch(input, cwd);
  return { kind: 'edit', writes: files.map((path) => ({ how: 'write', path })), symbol: strings(input, 'symbol')[0] };
};

export function reading(patternKeys = ''): Adapter {
  return (input, cwd) => {
    const named = paths(input, `${FILE_KEYS} filePaths paths repositoryPath`, cwd);
    // A glob can lead out of the workspace too.
    return { kind: 'read', paths: [...named, ...paths(input, patternKeys, named[0] ?? cwd)] };
  };
}

export function shell(usual: ShellCommand['dialect']): Adapter {
  return (input, cwd) => {
    const [folder] = paths(input, 'workdir cwd', cwd);
    const texts = strings(input, 'command cmd input chars').map((text) => text.replaceAll('{enter}', '\n'));
    const commands = texts.map((text) => ({ text, cwd: folder ?? cwd, dialect: dialectOf(text, usual) }));
    return { kind: 'shell', commands, folder };
  };
}

export function lingering(adapter: Adapter): Adapter {
  return (input, cwd) => ({ ...adapter(input, cwd), lingers: true });
}

/** It keeps a to-do list, asks the person, or follows something that the chat has started. */
export const harmless: Adapter = () => ({ kind: 'read', paths: [] });
export const fetching: Adapter = () => ({ kind: 'fetch' });
export const subagent: Adapter = () => ({ kind: 'subagent' });
