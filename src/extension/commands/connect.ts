import * as vscode from 'vscode';
import { bullets, paragraphs } from '../../core/text';
import { connectHost, connectedHosts, disconnectHost, filesOf } from '../../operations/connect/connect';
import { HOST_IDS } from '../../operations/connect/host';
import { HOSTS } from '../../operations/connect/hosts';
import { confirm, plain } from '../messages';
import type { CommandContext } from './context';

export async function connectAgent({ boards, terminalPath }: CommandContext): Promise<void> {
  const live = boards.require();
  const place = live.writable();
  const connected = connectedHosts(place);
  const picks = HOST_IDS.map((id) => {
    const label = HOSTS[id].name;
    const found = connected.find(({ name }) => name === label);
    return { id, label, found, description: found && (found.guarded ? 'guarded' : 'not guarded yet') };
  });
  const placeHolder = 'Copilot in this editor needs no set-up';
  const picked = await vscode.window.showQuickPick(picks, { title: 'Connect Agent', placeHolder });
  if (!picked) return;

  const detail = paragraphs(
    "Gateboard's tools, guard and worker instructions go into these files. Whatever else is in them stays.",
    bullets(filesOf(place, picked.id)),
  );
  const choice = await confirm(`Connect ${picked.label}?`, detail, 'Connect', ...(picked.found ? ['Disconnect'] : []));
  if (!choice) return;
  const { message, next } = await (choice === 'Connect'
    ? connectHost(place, picked.id, terminalPath.install())
    : disconnectHost(place, picked.id));
  await live.refresh();
  void vscode.window.showInformationMessage(plain(`${message} ${next}`));
}
