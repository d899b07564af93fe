import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Refusal } from '../../core/refusal';
import type { Place } from '../../store/place';
import { git, tryGit } from '../../workspace/git';
import { textOf } from './guard-state';
import { HOST_IDS, MARK } from './host';
import type { Host, HostId, Setting } from './host';
import { HOSTS } from './hosts';
import { launchedPrograms, writeLauncher } from './launcher';
import {
  adding,
  applyChange,
  readOriginals,
  realFile,
  removeEmptyFolders,
  removing,
  writeOriginals,
} from './settings-files';
import type { Change } from './settings-files';

export interface Connection {
  message: string;
  /** The files that were changed. */
  files: string[];
  next: string;
}

/** Git starts an alias at the top of the worktree, with variables that would mislead every git below it. */
const ALIAS = `!launch() {
  launcher="$(cd "$(git rev-parse --git-common-dir)" && pwd)/gateboard/${MARK}/gateboard";
  cd "./$GIT_PREFIX"; unset GIT_DIR GIT_WORK_TREE GIT_PREFIX;
  [ -f "$launcher" ] || exit 0; exec sh "$launcher" "$@";
}; launch`.replace(/\n */g, ' ');

/** The text that Copilot's Gateboard Worker has in the editor. */
function workerInstructions(programs: string): string {
  const agent = fs.readFileSync(path.join(programs, '..', 'media', 'agents', 'worker.agent.md'), 'utf8');
  return `## Gateboard

This section applies only if the project has a \`.gateboard\` folder and you have the \`gateboard_*\` tools. If you were
asked to plan or verify an item, claim it for that and follow the brief. To change files, work as follows.

${agent.replace(/^---[^]*?\n---/, '').trim()}`;
}

function settingsOf(host: Host, place: Place, instructions = ''): Setting[] {
  const settings = host.settings(place, instructions);
  const led = host.inProject && settings.find(({ file }) => !realFile(file).startsWith(place.tree + path.sep));
  if (!led) return settings;
  throw new Refusal(
    'not-plain',
    `${led.file} is a link that leads out of the project.`,
    'Replace it with a real file, and try again.',
  );
}

function shown(place: Place, file: string): string {
  return file.startsWith(place.tree + path.sep) ? path.relative(place.tree, file) : file;
}

function differs({ before, after }: Change): boolean {
  return before !== after;
}

export function filesOf(place: Place, id: HostId): string[] {
  return HOSTS[id].settings(place, '').map(({ file }) => shown(place, file));
}

/** `programs` must stay where they are. Every file is read before any is written. */
export async function connectHost(place: Place, id: HostId, programs: string): Promise<Connection> {
  const host = HOSTS[id];
  const folder = host.folder(place);
  const changes = settingsOf(host, place, workerInstructions(programs)).map(adding);
  const originals = readOriginals(folder);
  for (const change of changes) if (differs(change) || !originals[change.file]) originals[change.file] = change;
  writeOriginals(folder, originals);
  writeLauncher(folder, programs);
  if (host.inProject) await git(place.tree, ['config', '--local', `alias.${MARK}`, ALIAS]);
  const made = changes.filter(differs);
  made.forEach(applyChange);
  const off = host.whyOff(place);
  const message = `${host.name} is connected${off ? `, but not guarded yet: ${off}` : '.'}`;
  return { message, files: made.map(({ file }) => shown(place, file)), next: host.stillToDo };
}

export async function disconnectHost(place: Place, id: HostId): Promise<Connection> {
  const host = HOSTS[id];
  const folder = host.folder(place);
  const originals = readOriginals(folder);
  const changes = settingsOf(host, place).map((setting) => removing(setting, originals[setting.file]));
  const made = changes.filter(differs);
  made.forEach(applyChange);
  for (const { file } of changes) delete originals[file];
  if (Object.keys(originals).length) writeOriginals(folder, originals);
  else {
    fs.rmSync(folder, { recursive: true, force: true });
    if (host.inProject) await tryGit(place.tree, ['config', '--local', '--unset', `alias.${MARK}`]);
  }
  for (const { file } of made) removeEmptyFolders(file, host.inProject ? place.tree : os.homedir());
  const message = made.length ? `${host.name} is disconnected.` : `${host.name} was not connected.`;
  return {
    message,
    files: made.map(({ file }) => shown(place, file)),
    next: `Restart any ${host.name} session that is open.`,
  };
}

/** The hosts whose settings hold the guard. A teammate's commit can put it there, but it runs only with a launcher. */
export function connectedHosts(place: Place): { name: string; guarded: boolean }[] {
  return HOST_IDS.flatMap((id) => {
    const host = HOSTS[id];
    if (!textOf(host.hooksFile(place)).includes(MARK)) return [];
    return { name: host.name, guarded: launchedPrograms(host.folder(place)) !== undefined && !host.whyOff(place) };
  });
}

/** An editor's runtime can move when it updates, so the launchers that start `programs` are written again. */
export function renewLaunchers(place: Place, programs: string): void {
  for (const folder of new Set(HOST_IDS.map((id) => HOSTS[id].folder(place))))
    if (launchedPrograms(folder) === programs) writeLauncher(folder, programs);
}
