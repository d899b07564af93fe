import path from 'node:path';
import { sha256 } from '../core/hash';
import { problemIn } from '../core/problems';
import type { Problem } from '../core/problems';
import { Refusal } from '../core/refusal';
import { oneLine } from '../core/text';
import { boardFolder, readDocument, writeBoardFile } from './board-files';
import { namesIn } from './files';
import { writeGuardedRecord } from './journal';
import { Records } from './local-state';
import type { Place } from './place';
import type { Person } from './seals';

export interface PublicKey {
  file: string;
  key: string;
  name: string;
}

export const trustList = new Records<readonly string[]>('trustedKeys');

export function keyIn(file: string, text: string): PublicKey | undefined {
  const [, key, name = ''] = /^ed25519 ([\w-]{43})(?: (.{0,200}))?$/.exec(text.trim()) ?? [];
  return key ? { key, name, file } : undefined;
}

export function readPeople(place: Place): { keys: PublicKey[]; problems: Problem[] } {
  const keys: PublicKey[] = [];
  const problems: Problem[] = [];
  let folder;
  try {
    folder = boardFolder(place, 'people');
  } catch (error) {
    return { keys, problems: [problemIn('people', error)] };
  }
  for (const file of namesIn(folder).filter((name) => name.endsWith('.pub'))) {
    try {
      const found = keyIn(file, readDocument(folder, file) ?? '');
      if (!found) throw new Refusal({ kind: 'badKey' });
      keys.push(found);
    } catch (error) {
      problems.push(problemIn(`people/${file}`, error));
    }
  }
  return { keys, problems };
}

export function keyFileOf({ key, name }: Pick<Person, 'key' | 'name'>): { file: string; text: string } {
  const slug =
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 40) ?? 'person';
  return { file: `${slug}-${sha256(key).slice(0, 8)}.pub`, text: `ed25519 ${key} ${oneLine(name).slice(0, 200)}\n` };
}

export function publishKey(place: Place, person: Pick<Person, 'key' | 'name'>): void {
  if (readPeople(place).keys.some(({ key }) => key === person.key)) return;
  const { file, text } = keyFileOf(person);
  writeBoardFile(place, path.join(boardFolder(place, 'people'), file), undefined, text);
}

/** The editor's list where there is one, and `people/` where there is none. */
export function readTrustedKeys(place: Place): readonly string[] {
  return trustList.read(place) ?? readPeople(place).keys.map(({ key }) => key);
}

/** The editor keeps its own list out of a script's reach. This copy is for the CLI and the hook. */
export function shareTrustedKeys(place: Place, keys: readonly string[]): void {
  if (String(trustList.read(place)) !== String(keys)) writeGuardedRecord(place, trustList, keys);
}
