import * as vscode from 'vscode';
import { sentences } from '../../core/language';
import { bullets, paragraphs } from '../../core/text';
import { guardLabel } from '../../core/views/board';
import { HOSTS } from '../../hosts';
import { CONNECTABLE, type ConnectableId, type HostId } from '../../hosts/host';
import { connectHost, disconnectHost, settingsFilesOf } from '../../operations/connect/connect';
import { isConnected } from '../../operations/connect/guard-state';
import type { Place } from '../../store/place';
import { forPerson, t } from '../language';
import { confirm, plain } from '../messages';
import type { CommandContext } from './context';

/** Nothing, if the person cancels. */
async function wantsConnected(place: Place, id: HostId, detail: string): Promise<boolean | undefined> {
  const connect = t('Connect');
  const others = isConnected(place, HOSTS[id]) ? [t('Disconnect')] : [];
  const choice = await confirm(t('Connect {0}?', HOSTS[id].name), detail, connect, ...others);
  return choice === undefined ? undefined : choice === connect;
}

async function connectCopilot({ guard }: CommandContext, place: Place): Promise<string | undefined> {
  const detail = paragraphs(
    t('Copilot in this editor is guarded by one hook, for all your projects that have a board:'),
    HOSTS.vscode.hooksFile(place),
  );
  const wanted = await wantsConnected(place, 'vscode', detail);
  if (wanted === undefined) return undefined;
  guard.setConnected(wanted);
  return wanted ? t("Copilot's hook is in place. Start a new chat.") : t("Copilot's hook is taken out, and stays out.");
}

async function connectOther(
  { terminalPath }: CommandContext,
  place: Place,
  id: ConnectableId,
): Promise<string | undefined> {
  const detail = paragraphs(
    t("Gateboard's tools, guard and worker instructions go into these files. Whatever else is in them stays."),
    bullets(settingsFilesOf(place, id)),
  );
  const wanted = await wantsConnected(place, id, detail);
  if (wanted === undefined) return undefined;
  const { message, next } = await forPerson(() =>
    wanted ? connectHost(place, id, terminalPath.install()) : disconnectHost(place, id),
  );
  return sentences(message, next);
}

export async function connectAgent(context: CommandContext): Promise<void> {
  const { boards, guard } = context;
  const live = boards.require();
  const place = live.writable();
  const agents = guard.agents(place);
  const picks = [...CONNECTABLE, ...(guard.available ? (['vscode'] as const) : [])].map((id) => {
    const state = agents.find((agent) => agent.id === id)?.state;
    const label = id === 'vscode' ? t('Copilot in this editor') : HOSTS[id].name;
    return { id, label, description: state && forPerson(() => guardLabel(state)) };
  });
  const picked = await vscode.window.showQuickPick(picks, {
    title: t('Connect Agent'),
    placeHolder: t('Choose an agent'),
  });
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
  const detail = t(
    'Copilot may then claim items on this board when no hook sees it. Nothing stops such an agent from editing any file or pushing. The board still runs the tests, and only you decide.',
  );
  const choice = await (allowed
    ? confirm(t('Unguarded agents are allowed on this board.'), t('Refuse their claims again?'), t('Refuse Them'))
    : confirm(t('Allow unguarded agents?'), detail, t('Allow Them')));
  if (choice) guard.allowUnguarded(place, !allowed);
}
