// Whether a chat had the right to a change that has been made.
import { join } from 'node:path';
import { isOnBoard } from '../../core/changes';
import { matcher, type PathMatcher, scopeMatcher } from '../../core/globs';
import { WriteRules } from '../../core/guard/writes';
import { chatOfRun } from '../../store/chats';
import { leasesIn } from '../../store/leases';
import { BOARD_FOLDER, type Place } from '../../store/place';
import { fileFacts } from '../file-facts';
import type { Baseline } from '../../store/baselines';

/** The guard's own rule, but with the whole scope open: an early edit of the source is for the red gate to refuse. */
export function rightsOf(place: Place, situation: Baseline['situation']): PathMatcher {
  const facts = fileFacts(place);
  const rules = new WriteRules(
    { ...situation, run: situation.run && { ...situation.run, testsOnly: false } },
    // A link that changed is itself the change, and no snapshot holds what git ignores.
    { ...facts, locate: (path) => facts.locate(path, true), isIgnored: () => false },
    'edit',
  );
  const isResult = matcher(situation.resultGlobs);
  return (path) =>
    (isResult(path) && (!isOnBoard(path) || path.startsWith(`${BOARD_FOLDER}/results/`))) ||
    !rules.write({ how: 'write', path: join(place.workDir, path) });
}

/** No hook says when an unguarded agent writes, so all that is in its scope may be its work. */
export function unguardedRights(place: Place): PathMatcher {
  const leases = leasesIn(place, 'live').filter(
    ({ run, worktree }) => worktree === place.worktree && !chatOfRun(place, run),
  );
  const scopes = leases.map(({ contract }) => scopeMatcher(contract?.scope ?? []));
  return (path) => !isOnBoard(path) && scopes.some((inScope) => inScope(path));
}
