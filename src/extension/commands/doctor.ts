import * as vscode from 'vscode';
import { count } from '../../core/text';
import { diagnose, diagnosisText } from '../../operations/doctor';
import { workspaceFolders } from '../boards';
import { UNTRUSTED } from '../live-board';
import { withCancellableProgress } from '../messages';
import type { CommandContext } from './context';
import { NO_FOLDER } from './set-up';

export async function runDoctor({ boards, guard, output }: CommandContext): Promise<void> {
  if (!vscode.workspace.isTrusted) throw UNTRUSTED;
  const folder = boards.shown?.place.workDir ?? workspaceFolders()[0];
  if (!folder) throw NO_FOLDER;
  const diagnosis = await withCancellableProgress('Checking git, the guard and the tests', (signal) =>
    diagnose(folder, { runTests: true, signal, guards: (place) => guard.agents(place) }),
  );
  output.channel.appendLine(`\n${vscode.env.appName} ${vscode.version}, ${diagnosisText(diagnosis)}\n`);
  output.channel.show(true);
  const faults = diagnosis.checks.filter(({ level }) => level === 'fault').length;
  if (faults) void vscode.window.showWarningMessage(`Doctor found ${count(faults, 'fault')}. Output has each cure.`);
  else void vscode.window.showInformationMessage('Doctor found no fault.');
}
