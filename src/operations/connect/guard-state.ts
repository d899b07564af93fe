// Whether a host is guarded. A host often skips a hook without a word, so only a hook that was seen to run counts.
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { t } from '../../core/language';
import { orNothing } from '../../core/or-nothing';
import type { GuardState } from '../../core/views/board';
import { ALL_HOSTS, HOSTS } from '../../hosts';
import type { Flaw, Host, SettingsReader } from '../../hosts/host';
import { MARK } from '../../hosts/launching';
import { editorHook } from '../../hosts/copilot-in-vscode';
import { modifiedMs } from '../../store/files';
import type { Place } from '../../store/place';
import { lastSighting } from '../../store/sightings';
import { jsonSetting } from './json-settings';
import { launchedPrograms } from './launcher';

/** Empty for a file that cannot be read, which is as little use to the host. */
function textOf(file: string): string {
  return orNothing(() => (fs.statSync(file).isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : '')) ?? '';
}

const read: SettingsReader = {
  json: (file) => parseJson(textOf(file)),
  strictJson: (file) => orNothing(() => JSON.parse(textOf(file))),
  toml: (file) => orNothing(() => parseToml(textOf(file))),
};

function isCurrent(place: Place, { id }: Host, text: string): boolean {
  if (id === 'vscode') return text === editorHook.text();
  const entries = HOSTS[id].files(place).flatMap((part) => ('json' in part ? part.json : []));
  const hooks = entries.filter((entry) => 'list' in entry && entry.list[0] === 'hooks');
  return orNothing(() => jsonSetting('', hooks).add(text)) === text;
}

export function isConnected(place: Place, host: Host): boolean {
  return textOf(host.hooksFile(place)).includes(MARK);
}

/** What the files alone can tell. */
export function whyNotGuarding(place: Place, host: Host): Flaw | undefined {
  const file = host.hooksFile(place);
  const cure =
    host.id === 'vscode'
      ? t('Run "Gateboard: Connect Agent" and choose {0}.', host.name)
      : t('Run "Gateboard: Connect Agent" and choose {0}, or run `gateboard connect {1}`.', host.name, host.id);
  if (!isConnected(place, host)) return { why: t('Its hook, {0}, is not there.', file), cure };
  // A teammate's commit can bring the hook, but not the launcher or the git alias that leads to it.
  const lacksAlias = host.inProject && !textOf(path.join(place.gitCommonDir, 'config')).includes(MARK);
  if (lacksAlias || !launchedPrograms(host.launcherFolder(place)))
    return { why: t('The program that its hook starts is not there.'), cure };
  const off = host.whyOff(place, read);
  return (
    off ??
    (isCurrent(place, host, textOf(file)) ? undefined : { why: t('Its hook in {0} is out of date.', file), cure })
  );
}

/** The editor's own flaw. It is worded here, since an agent may be told of it too. */
export function chatHooksOff(): Flaw {
  return { why: t('The setting chat.useHooks is off, so Local chats run no hook.'), cure: t('Switch it on.') };
}

/** `flaw` is one that only the caller can see. */
export function guardStateOf(place: Place, host: Host, flaw?: Flaw): GuardState {
  const { id, name } = host;
  const sighting = lastSighting(place, id);
  const last = sighting && sighting.at >= modifiedMs(host.hooksFile(place)) ? sighting : undefined;
  const missed = last?.missed && { why: t('No hook saw its last claim.'), cure: host.whenUnseen() };
  const off = whyNotGuarding(place, host) ?? flaw ?? missed;
  if (off) return { id, name, state: 'off', ...off };
  return last ? { id, name, state: 'guarded', seenAt: new Date(last.at).toISOString() } : { id, name, state: 'unseen' };
}

/** The hosts whose settings hold the guard, but for the editor. */
export function connectedHosts(place: Place): GuardState[] {
  const connected = ALL_HOSTS.filter((host) => host.id !== 'vscode' && isConnected(place, host));
  return connected.map((host) => guardStateOf(place, host)).sort((a, b) => a.name.localeCompare(b.name));
}
