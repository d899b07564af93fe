// Reads a change for signs that a check was dodged, and for what it brings in.
import type { DiffFinding } from '../../core/findings/diff';
import type { Contract } from '../../core/log/events';
import type { ChangedSource } from '../syntax/parser';
import { scanAnswers } from './answers';
import { scanCommands } from './commands';
import { scanComments } from './comments';
import { scanConfiguration } from './configuration';
import { scanDependencies } from './dependencies';
import { scanErrors } from './errors';
import { scanFitting } from './fitting';
import { isGenerated, isParsed, newCodeOf } from './new-code';
import type { NewCode } from './new-code';
import { scanPaths } from './paths';
import { scanRigging } from './rigging';
import { scanStubs } from './stubs';

/** In the order of the files and their lines. */
export function scanChange(
  files: readonly ChangedSource[],
  contract: Pick<Contract, 'test' | 'checks'>,
  criteria: readonly string[] = [],
): DiffFinding[] {
  const written = newCodeOf(files.filter((file) => !isGenerated(file)));
  const code = written.map((file): NewCode => ({ ...file, ...file.after.syntax }));
  const parsed = code.filter(isParsed);
  const edited = parsed.filter(({ fresh }) => fresh.size > 0);
  const findings = [
    ...[scanComments, scanConfiguration, scanDependencies].flatMap((scan) => code.flatMap(scan)),
    ...[scanStubs, scanRigging, scanErrors, scanPaths].flatMap((scan) => edited.flatMap(scan)),
    ...scanAnswers(parsed),
    ...scanFitting(parsed, criteria),
    ...scanCommands(code, [contract.test ?? [], contract.checks ?? []].flat()),
  ];
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  const order = files.map(({ path }) => path);
  return [...distinct.values()].sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path) || a.line - b.line);
}
