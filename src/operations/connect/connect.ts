import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { sentences, t } from '../../core/language';
import { Refusal } from '../../core/refusal';
import { HOSTS } from '../../hosts';
import { CONNECTABLE, type ConnectableHost, type ConnectableId } from '../../hosts/host';
import { MARK, USUAL_LAUNCHER } from '../../hosts/launching';
import type { Place } from '../../store/place';
import { isInside, realPath } from '../../store/real-path';
import { git, tryGit } from '../../git/run';
import { markdownSetting, tomlSetting } from './block-settings';
import { whyNotGuarding } from './guard-state';
import { jsonSetting } from './json-settings';
import { launchedPrograms, writeLauncher } from './launcher';
import { adding, applyChange, readOriginals, removeEmptyFolders, removing, writeOriginals } from './settings-files';
import type { Change, Setting } from './settings-files';

export interface Connection {
  message: string;
  /** The files that were changed. */
  files: string[];
  next: string;
}

/** Git starts an alias at the top of the worktree, with variables that would mislead every git below it. */
// English: it is a script.
const ALIAS = `!launch() {
  launcher="$PWD/${USUAL_LAUNCHER}";
  [ -f "$launcher" ] || launcher="$(cd "$(git rev-parse --git-common-dir)" && pwd)/gateboard/${MARK}/gateboard";
  cd "./$GIT_PREFIX"; unset GIT_DIR GIT_WORK_TREE GIT_PREFIX;
  [ -f "$launcher" ] || exit 0; . "$launcher";
}; launch`.replace(/\n */g, ' ');

/** The text that Copilot's Gateboard Worker has in the editor. */
function workerInstructions(programs: string): string {
  const agent = fs.readFileSync(path.join(programs, '..', 'media', 'agents', 'worker.agent.md'), 'utf8');
  // English: it is for agents.
  return `## Gateboard

This section applies only if the project has a \`.gateboard\` folder and you have the \`gateboard_*\` tools. If you were
asked to plan or verify an item, claim it for that and follow the brief. To change files, work as follows.

${agent.replace(/^---[^]*?\n---/, '').trim()}`;
}

function settingsOf(host: ConnectableHost, place: Place, instructions = ''): Setting[] {
  const settings = host.files(place).map((part) => {
    if ('json' in part) return jsonSetting(part.file, part.json);
    return 'tomlServer' in part ? tomlSetting(part.file, part.tomlServer) : markdownSetting(part.file, instructions);
  });
  const led = host.inProject && settings.find(({ file }) => !isInside(place.workDir, realPath(file)));
  if (!led) return settings;
  throw new Refusal({ kind: 'settingsLeadOut', file: led.file });
}

function shown(place: Place, file: string): string {
  return isInside(place.workDir, file) ? path.relative(place.workDir, file) : file;
}

function differs({ before, after }: Change): boolean {
  return before !== after;
}

export function settingsFilesOf(place: Place, id: ConnectableId): string[] {
  return HOSTS[id].files(place).map(({ file }) => shown(place, file));
}

/** `programs` must stay where they are. Every file is read before any is written. */
export async function connectHost(place: Place, id: ConnectableId, programs: string): Promise<Connection> {
  const host = HOSTS[id];
  const folder = host.launcherFolder(place);
  const changes = settingsOf(host, place, workerInstructions(programs)).map(adding);
  const originals = readOriginals(folder);
  for (const change of changes) if (differs(change) || !originals[change.file]) originals[change.file] = change;
  writeOriginals(folder, originals);
  writeLauncher(folder, programs);
  if (host.inProject) await git(place.workDir, ['config', '--local', `alias.${MARK}`, ALIAS]);
  const made = changes.filter(differs);
  made.forEach(applyChange);
  const off = whyNotGuarding(place, host);
  const message = off
    ? sentences(t('{0} is connected, but not guarded yet.', host.name), off.why)
    : t('{0} is connected.', host.name);
  return {
    message,
    files: made.map(({ file }) => shown(place, file)),
    next: !off || host.stillToDo().includes(off.cure) ? host.stillToDo() : sentences(off.cure, host.stillToDo()),
  };
}

export async function disconnectHost(place: Place, id: ConnectableId): Promise<Connection> {
  const host = HOSTS[id];
  const folder = host.launcherFolder(place);
  const originals = readOriginals(folder);
  const changes = settingsOf(host, place).map((setting) => removing(setting, originals[setting.file]));
  const made = changes.filter(differs);
  made.forEach(applyChange);
  for (const { file } of changes) delete originals[file];
  if (Object.keys(originals).length) writeOriginals(folder, originals);
  else {
    fs.rmSync(folder, { recursive: true, force: true });
    if (host.inProject) await tryGit(place.workDir, ['config', '--local', '--unset', `alias.${MARK}`]);
  }
  for (const { file } of made) removeEmptyFolders(file, host.inProject ? place.workDir : os.homedir());
  const message = made.length ? t('{0} is disconnected.', host.name) : t('{0} was not connected.', host.name);
  return {
    message,
    files: made.map(({ file }) => shown(place, file)),
    next: t('Restart any {0} session that is open.', host.name),
  };
}

/** An editor's runtime can move when it updates, so the launchers that start `programs` are written again. */
export function renewLaunchers(place: Place, programs: string): void {
  for (const folder of new Set(CONNECTABLE.map((id) => HOSTS[id].launcherFolder(place))))
    if (launchedPrograms(folder) === programs) writeLauncher(folder, programs);
}
