import * as vscode from 'vscode';
import { diagnose, diagnosisText } from '../../operations/doctor';
import { workspaceFolders } from '../boards';
import { forPerson, plural, t } from '../language';
import { UNTRUSTED } from '../live-board';
import { withCancellableProgress } from '../messages';
import type { CommandContext } from './context';
import { NO_FOLDER } from './set-up';

export async function runDoctor({ boards, guard, output }: CommandContext): Promise<void> {
  if (!vscode.workspace.isTrusted) throw UNTRUSTED;
  const folder = boards.shown?.place.workDir ?? workspaceFolders()[0];
  if (!folder) throw NO_FOLDER;
  const diagnosis = await withCancellableProgress(t('Checking git, the guard and the tests'), (signal) =>
    forPerson(() => diagnose(folder, { runTests: true, signal, guards: (place) => guard.agents(place) })),
  );
  const text = forPerson(() => diagnosisText(diagnosis));
  output.channel.appendLine(`\n${vscode.env.appName} ${vscode.version}, ${text}\n`);
  output.channel.show(true);
  const faults = diagnosis.checks.filter(({ level }) => level === 'fault').length;
  if (faults)
    void vscode.window.showWarningMessage(
      plural(faults, 'Doctor found {0} fault. Output has each cure.', 'Doctor found {0} faults. Output has each cure.'),
    );
  else void vscode.window.showInformationMessage(t('Doctor found no fault.'));
}
