import { fileURLToPath } from 'node:url';
import { pathFrom } from '../core/guard/action';

export type Input = Record<string, unknown>;

export function record(value: unknown): Input {
  return typeof value === 'object' && value !== null ? (value as Input) : {};
}

export function list(value: unknown): unknown[] {
  return [value ?? []].flat();
}

/** The strings under these keys, whether single or in a list. */
export function strings(input: Input, keys: string): string[] {
  return keys
    .split(' ')
    .flatMap((key) => list(input[key]))
    .filter((value): value is string => typeof value === 'string' && value !== '');
}

export function paths(input: Input, keys: string, cwd: string): string[] {
  return strings(input, keys).map((path) => {
    if (!/^(file|vscode-remote):\/\//i.test(path)) return pathFrom(cwd, path);
    return fileURLToPath(path.replace(/^vscode-remote:\/\/[^/]*/i, 'file://'));
  });
}
