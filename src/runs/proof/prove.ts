// Makes and keeps the proof of an item's change.
import { isUpkeep } from '../../core/criterion-words';
import { acceptanceOf } from '../../core/documents/plan';
import { isProse } from '../../core/prose';
import { unmetByProof } from '../../core/gate';
import { personSpokeSinceRed } from '../../core/log/state';
import type { Proof } from '../../core/proof-record';
import { Refusal } from '../../core/refusal';
import { filesOf } from '../../git/diff';
import { codeIdOf } from '../../git/objects';
import { outputFiles } from '../../proof/evidence';
import { secretsIn, withoutSecrets } from '../../proof/scan/secrets';
import { isDependencyFile } from '../../proof/setup-preset';
import { changedSources } from '../../proof/sources';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { withChangesLock } from '../../store/lock';
import { readWork } from '../change/work';
import type { Working } from '../jobs/job';
import { declaredIn } from './criteria';
import { excusing, keepNames, rememberingFailure, updateEvidence } from './kept';
import { Proving } from './proving';
import { findingsIn, sourcesSinceRed, unreadPaths } from './reading';

/** Proves the change as it was last saved. `place` is where its run works, or else the person's checkout. */
export async function prove(place: Board, programs: string, given: Working): Promise<void> {
  const started = performance.now();
  const { job } = given;
  const work = readWork(place, job.item);
  const item = requireItem(place, work.item);
  const { contract: sealed, allowedSecrets } = item.history.state;
  const { change } = work;
  if (!sealed || !change) return;
  const contract = excusing(sealed, work);
  const output = `${job.output}-proof`;
  const working = { ...given, outputFile: outputFiles(place, output).text };
  working.update({ stage: 'proving', step: { row: 'dodges' } });
  const [changes, code, sources] = await Promise.all([
    filesOf(place, change),
    codeIdOf(place, change.head),
    changedSources(place, programs, change, contract),
  ]);
  const secrets = await secretsIn(sources);
  const codeless = changes.every(({ path }) => isProse(path) || isDependencyFile(path));
  const upkeep = codeless || (work.skippedRed !== undefined && isUpkeep(item.file.title));
  const criteria = [item.file.title, ...acceptanceOf(item.file.body, item.plan.body)];
  const subject = { change, changes, sources, criteria };
  const unread = unreadPaths(subject);
  const proof: Proof = { changes, code, output, ms: 0, runs: 0, secrets, read: [], codeless, upkeep, unread };
  const isRefused = (): boolean => unmetByProof({ tdd: contract.tdd, proof, allowedSecrets }).length > 0;
  const proving = new Proving(place, working, contract, work, subject, proof, isRefused);
  try {
    await proving.run();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'cancelled') throw error;
    proof.cancelled = true;
  }
  const sinceRed = personSpokeSinceRed(item.history.state)
    ? []
    : await sourcesSinceRed(place, programs, work, changes, contract);
  proof.read = findingsIn(subject, sinceRed, { contract, cases: proving.names.cases, secrets });
  proof.ms = Math.round(performance.now() - started);
  keepNames(place, proof, { ...proving.names, declared: declaredIn(sources, contract) });
  const masked = await withoutSecrets(proof);
  const failed = masked.passing?.failed;
  await withChangesLock(place, () => {
    const now = readWork(place, work.item);
    // The run has ended, or another has begun, perhaps under a new contract.
    if (now.live?.run !== job.run) return;
    const isTests = failed?.command === contract.test && failed.tests.length > 0;
    updateEvidence(place, work.item, { proof: masked, ...(isTests && rememberingFailure(now, code, failed)) });
  });
}
