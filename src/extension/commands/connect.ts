import * as vscode from 'vscode';
import { bullets, paragraphs } from '../../core/text';
import { GUARD_LABELS } from '../../core/views/board';
import { HOSTS } from '../../hosts';
import { CONNECTABLE, type ConnectableId, type HostId } from '../../hosts/host';
import { connectHost, disconnectHost, filesOf } from '../../operations/connect/connect';
import { isConnected } from '../../operations/connect/guard-state';
import type { Place } from '../../store/place';
import { confirm, plain } from '../messages';
import type { CommandContext } from './context';

/** Nothing, if the person cancels. */
async function wantsConnected(place: Place, id: HostId, detail: string): Promise<boolean | undefined> {
  const others = isConnected(place, HOSTS[id]) ? ['Disconnect'] : [];
  const choice = await confirm(`Connect ${HOSTS[id].name}?`, detail, 'Connect', ...others);
  return choice === undefined ? undefined : choice === 'Connect';
}

async function connectCopilot({ guard }: CommandContext, place: Place): Promise<string | undefined> {
  const detail = `Copilot in this editor is guarded by one hook, for all your projects that have a board:\n\n${HOSTS.vscode.hooksFile(place)}`;
  const wanted = await wantsConnected(place, 'vscode', detail);
  if (wanted === undefined) return undefined;
  guard.setConnected(wanted);
  return wanted ? "Copilot's hook is in place. Start a new chat." : "Copilot's hook is taken out, and stays out.";
}

async function connectOther(
  { terminalPath }: CommandContext,
  place: Place,
  id: ConnectableId,
): Promise<string | undefined> {
  const detail = paragraphs(
    "Gateboard's tools, guard and worker instructions go into these files. Whatever else is in them stays.",
    bullets(filesOf(place, id)),
  );
  const wanted = await wantsConnected(place, id, detail);
  if (wanted === undefined) return undefined;
  const { message, next } = await (wanted ? connectHost(place, id, terminalPath.install()) : disconnectHost(place, id));
  return `${message} ${next}`;
}

export async function connectAgent(context: CommandContext): Promise<void> {
  const { boards, guard } = context;
  const live = boards.require();
  const place = live.writable();
  const agents = guard.agents(place);
  const picks = [...CONNECTABLE, ...(guard.available ? (['vscode'] as const) : [])].map((id) => {
    const state = agents.find((agent) => agent.id === id)?.state;
    const label = id === 'vscode' ? 'Copilot in this editor' : HOSTS[id].name;
    return { id, label, description: state && GUARD_LABELS[state] };
  });
  const picked = await vscode.window.showQuickPick(picks, { title: 'Connect Agent', placeHolder: 'Choose an agent' });
  if (!picked) return;
  const said = await (picked.id === 'vscode'
    ? connectCopilot(context, place)
    : connectOther(context, place, picked.id));
  if (!said) return;
  await live.refresh();
  void vscode.window.showInformationMessage(plain(said));
}

export async function allowUnguarded({ boards, guard }: CommandContext): Promise<void> {
  const place = boards.require().writable();
  const allowed = guard.allowsUnguarded(place);
  const detail =
    'Copilot may then claim items on this board when no hook sees it. Nothing stops such an agent from editing any ' +
    'file or pushing. The board still runs the tests, and only you decide.';
  const choice = await (allowed
    ? confirm('Unguarded agents are allowed on this board.', 'Refuse their claims again?', 'Refuse Them')
    : confirm('Allow unguarded agents?', detail, 'Allow Them'));
  if (choice) guard.allowUnguarded(place, !allowed);
}
