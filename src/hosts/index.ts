import fs from 'node:fs';
import type { Place } from '../store/place';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import type { Host, HostId } from './host';
import { vscode } from './copilot-in-vscode';

export const HOSTS = { vscode, copilot, codex, claude } satisfies Record<HostId, Host>;

export const ALL_HOSTS: readonly Host[] = Object.values(HOSTS);

export function hostNamed(id: string | undefined): Host | undefined {
  return ALL_HOSTS.find((host) => host.id === id);
}

/** The host that is running the hook from `owner`'s settings. Copilot runs those of others too. */
export function hostRunning(owner: Host): Host {
  const isShared = ALL_HOSTS.some(({ runsHooksOf }) => runsHooksOf?.hosts.includes(owner.id));
  return (isShared && ALL_HOSTS.find(({ runsHooksOf }) => runsHooksOf?.isCalling())) || owner;
}

/** Whether, of all the hooks that `host` runs, `owner`'s is the one to answer. */
export function answersFor(host: Host, owner: Host, place: Place): boolean {
  const candidates = host.runsHooksOf?.hosts ?? [host.id];
  return candidates.find((id) => id === owner.id || fs.existsSync(HOSTS[id].hooksFile(place))) === owner.id;
}
