// What a hold can ask for beyond the contract, and "Allow and resume" grants.
import { t } from './language';
import type { TddMode } from './log/events';
import { describeMode } from './modes';
import type { Secret } from './proof';
import { listOf, oneLine } from './text';

export interface Grant {
  paths: string[];
  tdd?: TddMode;
  /** Those that stopped the run's proof. The board names them, never the agent. */
  secrets?: Secret[];
}

/** One line for each thing in it, the gravest first. */
export function grantLines({ paths, tdd, secrets = [] }: Grant): string[] {
  return [
    ...secrets.map(({ sort, path, line }) => t('A secret in the change: {0}, in {1}, line {2}', sort, path, line)),
    ...(tdd ? [t('Another mode: {0}', describeMode(tdd))] : []),
    ...(paths.length ? [t('More paths: {0}', listOf(paths, Infinity))] : []),
  ].map(oneLine);
}
