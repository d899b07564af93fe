// Generated boards, each in a git repository of its own. They are kept between runs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_CONFIG } from '../src/core/documents/config';
import { sha256 } from '../src/core/hash';
import { FORMATS } from '../src/import/formats';
import { importItems } from '../src/import/import';
import { createBoard } from '../src/operations/setup';
import { openBoard } from '../src/store/board';
import { publishKey } from '../src/store/people';
import { requirePlace } from '../src/store/place';
import { newPrivateKey, personWith } from '../src/store/seals';
import type { Person } from '../src/store/seals';
import { BACKLOG_CONFIG, backlogFile } from './backlog-files';
import { gateboardFiles } from './gateboard-files';
import { sample } from './items';

/** Other samples get other folders. */
const recipe = sha256(JSON.stringify(Array.from({ length: 200 }, (_, number) => sample(number)))).slice(0, 8);
export const BOARDS = path.join(os.tmpdir(), `gateboard-bench-${recipe}`);

const CONFIG = { ...DEFAULT_CONFIG, test: 'node --test' };

export function git(root: string, ...args: string[]): string {
  const settings = ['user.name=Owner', 'user.email=owner@example.invalid', 'gc.auto=0', 'commit.gpgSign=false'];
  const options = { cwd: root, encoding: 'utf8', maxBuffer: 1e9 } as const;
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], options);
}

function write(folder: string, files: Record<string, string>): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
}

export function owner(): Person {
  const file = path.join(BOARDS, 'owner.pem');
  if (!fs.existsSync(file)) write(BOARDS, { 'owner.pem': newPrivateKey() });
  return personWith('Owner', fs.readFileSync(file, 'utf8'));
}

/** Puts a repository back as it was generated. */
export async function restore(root: string): Promise<void> {
  git(root, 'checkout', '-q', '--', '.');
  git(root, 'clean', '-qfd');
  fs.rmSync(path.join(root, '.git', 'gateboard'), { recursive: true, force: true });
  // The index does not keep a file that changed in the last two seconds.
  await sleep(2200);
}

/** Reads every file, so that a figure does not depend on what the system has dropped from its file cache. */
export function warmUp(root: string): void {
  git(root, 'grep', '--files-without-match', '--fixed-strings', 'no file holds this');
}

async function kept(name: string, fill: (root: string) => void | Promise<void>): Promise<string> {
  const root = path.join(BOARDS, name);
  const finished = path.join(root, '.git', 'generated');
  if (!fs.existsSync(finished)) {
    console.error(`Generating ${root}`);
    fs.rmSync(root, { recursive: true, force: true });
    write(path.join(root, 'src'), { 'index.js': 'export {};\n' });
    git(root, 'init', '-q', '-b', 'main');
    await fill(root);
    // As one pack: loose objects would double the number of files.
    git(root, '-c', 'core.bigFileThreshold=1', 'add', '-A');
    git(root, 'commit', '-q', '-m', 'Generate');
    fs.writeFileSync(finished, '');
  }
  return root;
}

async function startBoard(root: string, person: Person): Promise<void> {
  await createBoard(root, CONFIG);
  publishKey(requirePlace(root), person);
}

export function gateboardOf(size: number): Promise<string> {
  return kept(`gateboard-${size}`, async (root) => {
    const person = owner();
    await startBoard(root, person);
    for (let number = 0; number < size; number++) {
      const item = sample(number);
      write(path.join(root, '.gateboard', 'items', item.id), gateboardFiles(item, CONFIG, person));
    }
  });
}

export function backlogOf(size: number): Promise<string> {
  return kept(`backlog-${size}`, (root) => {
    write(path.join(root, 'backlog'), { 'config.yml': BACKLOG_CONFIG });
    for (let number = 0; number < size; number++) {
      const { name, text } = backlogFile(sample(number));
      write(path.join(root, 'backlog', 'tasks'), { [name]: text });
    }
  });
}

/** Backlog.md's board, just after its import: every item is submitted, and each other status is still a proposal. */
export function importedOf(size: number): Promise<string> {
  return kept(`imported-${size}`, async (root) => {
    await startBoard(root, owner());
    const format = FORMATS.find(({ tool }) => tool === 'backlog')!;
    const { created } = await importItems(openBoard(requirePlace(root)), [], { format, path: await backlogOf(size) });
    if (created !== size) throw new Error(`Only ${created} of ${size} tasks were imported.`);
  });
}
