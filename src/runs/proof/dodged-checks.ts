// A check can be made to pass by changing its settings. Whatever tool that is, its old settings show it.
import type { Proof } from '../../core/proof-record';
import { editTree } from '../../git/edit-tree';
import { sideOf } from '../../git/objects';
import { isDependencyFile } from '../../proof/setup-preset';
import { failureOf } from './passing';
import { isSetting, type Subject } from './replay';
import type { Trial } from './trial';

/** Not a compiler's settings, which a change may rightly need, as for a new path alias. */
const OF_A_CHECK =
  /(^|\/)\.[^/]*(rc|ignore|lint)[^/]*$|(^|[/._-])((es|ox|ts|py|style|golangci)?lint(rc)?|prettier|biome|ruff|flake8|mypy|pyrightconfig|clippy|checkstyle|check)([._-][^/]*)?$|(^|\/)(tox\.ini|setup\.cfg|Makefile)$/;

/** `checks` are those that pass on the change. */
export async function dodgedCheck(trial: Trial, subject: Subject, checks: readonly string[]): Promise<Proof['dodged']> {
  const { change, changes, sources } = subject;
  const settings = sources
    .filter((file) => isSetting(file) && OF_A_CHECK.test(file.path) && !isDependencyFile(file.path))
    .map(({ path }) => path)
    .filter((path) => !path.endsWith('.gitignore'));
  if (!settings.length || !checks.length) return undefined;
  const old = sideOf(
    changes.filter(({ path }) => settings.includes(path)),
    'before',
  );
  for (const command of checks) {
    if (await trial.fill(await editTree(trial.tree, change.head, old))) return undefined;
    const ran = await trial.run(command);
    if (ran.passed) continue;
    // The item may be the very one that mends the settings.
    if (!(await trial.fill(change.base)) && (await trial.run(command)).passed) return { ...failureOf(ran), settings };
  }
  return undefined;
}
