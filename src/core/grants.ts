// What a hold can ask for beyond the contract, and "Allow and resume" grants.
import type { TddMode } from './log/events';
import { describeMode } from './modes';
import type { Secret } from './proof';
import { oneLine } from './text';

export interface Grant {
  paths: string[];
  tdd?: TddMode;
  /** Those that stopped the run's proof. The board names them, never the agent. */
  secrets?: Secret[];
}

/** One line for each thing in it, the gravest first. */
export function grantLines({ paths, tdd, secrets = [] }: Grant): string[] {
  return [
    ...secrets.map(({ sort, path, line }) => `A secret in the change: ${sort}, in ${path}, line ${line}`),
    ...(tdd ? [`Another mode: ${describeMode(tdd)}`] : []),
    ...(paths.length ? [`More paths: ${paths.join(', ')}`] : []),
  ].map(oneLine);
}
