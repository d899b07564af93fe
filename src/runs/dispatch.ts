// What every dispatcher shares, with or without a model in it.
import path from 'node:path';
import type { Card } from '../core/card';
import { comparable, normalizeGlob } from '../core/globs';
import { orNothing } from '../core/or-nothing';
import { type Health, inOrderOfTrust } from '../core/outage';
import type { RunKind } from '../core/states';
import type { Board } from '../store/board';
import { statIfPresent } from '../store/files';
import { loadItem } from '../store/item';
import { leasesIn } from '../store/leases';

/** The names in media/agents. */
export const WORKER_AGENTS = { plan: 'Gateboard Planner', implement: 'Gateboard Worker', verify: 'Gateboard Verifier' };

/** It holds the id alone: an item's own text reaches a worker only in its brief. */
export function workerPrompt(item: string, kind: RunKind, apart = false): string {
  const id = JSON.stringify(item);
  // The first words become the chat's title.
  return `Item ${id}, to ${kind}. Call gateboard_claim with id ${id}${apart ? ', apart true' : ''} and for "${kind}", then follow each reply's next step until the run has ended.`;
}

/** The single files in an item's approved scope. Globs and folders say too little about what it will change. */
function namedFiles(board: Board, item: string): string[] {
  const scope = loadItem(board, item)?.history.state.contract?.scope ?? [];
  const isFile = (name: string): boolean =>
    orNothing(() => statIfPresent(path.join(board.workDir, name)))?.isFile() ?? path.extname(name) !== '';
  return scope
    .filter((entry) => !/^!|[*?{]|[\\/]$/.test(entry.trim()))
    .map(normalizeGlob)
    .filter(isFile)
    .map(comparable);
}

/** The first of the ready items that may start now. `starting` are those whose implementers may not have claimed yet. */
export function nextToStart(
  board: Board,
  kind: RunKind,
  ready: readonly Card[],
  health: Health,
  starting: readonly string[] = [],
): Card | undefined {
  const candidates = inOrderOfTrust(health, ready);
  if (kind !== 'implement' || !candidates.length) return candidates[0];
  const running = leasesIn(board, 'live').flatMap((lease) => (lease.for === 'implement' ? lease.item : []));
  const taken = new Set([...new Set([...running, ...starting])].flatMap((item) => namedFiles(board, item)));
  return candidates.find(({ id }) => !taken.size || !namedFiles(board, id).some((file) => taken.has(file)));
}
