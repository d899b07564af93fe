// What the last snapshot of a worktree read, so that the next one starts no git for what has not changed.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Version } from '../core/changes';
import { sha256 } from '../core/hash';
import { LIMITS } from '../core/limits';
import { orNothing } from '../core/or-nothing';
import { isSettled, stamp } from '../store/files';
import { Records } from '../store/local-state';
import type { Place } from '../store/place';
import type { Part } from './diff';
import { isContentOf } from './objects';
import { onDisk } from './paths';

interface Reading {
  /** By stamp and path. */
  files?: Record<string, { version: Version; settled: boolean }>;
  /** The tree that was made, and a digest of all that went into it. */
  tree?: string;
  madeOf?: string;
}

type Versions = ReadonlyMap<string, Version | null>;

const readings = new Records<Reading>('hashes');

const keyOf = (file: string, stat: fs.BigIntStats): string => `${stamp(stat)} ${file}`;

function digestOf(committed: string, versions: Versions): string {
  const lines = [...versions].map(([file, version]) => `${version?.mode} ${version?.blob} ${file}`);
  return sha256([committed, ...lines.sort()].join('\0'));
}

export class LastReading {
  private readonly name: string;
  private readonly reading: Reading;

  /** `at` is when the new snapshot began. */
  constructor(
    private readonly place: Place,
    part: Part,
    private readonly at: number,
    trusted: boolean,
  ) {
    this.name = `${part} ${place.worktree}`;
    this.reading = (trusted && readings.read(place, this.name)) || {};
  }

  /** The stamp of a file that was young when it was read proves nothing, so its content is compared. */
  versionOf(file: string, stat: fs.BigIntStats): Version | undefined {
    const { version, settled } = this.reading.files?.[keyOf(file, stat)] ?? {};
    if (!version || settled) return version;
    const isSmall = stat.isFile() && stat.size <= LIMITS.untouchedFileBytes;
    const content = isSmall && orNothing(() => fs.readFileSync(onDisk(this.place, file)));
    return content && isContentOf(content, version) ? version : undefined;
  }

  /** Git may have pruned it since. */
  treeOf(committed: string, versions: Versions): string | undefined {
    return this.reading.madeOf === digestOf(committed, versions) ? this.reading.tree : undefined;
  }

  replace(stats: ReadonlyMap<string, fs.BigIntStats>, committed: string, versions: Versions, tree: string): void {
    const files: Reading['files'] = {};
    for (const [file, stat] of stats) {
      const version = versions.get(file);
      if (version) files[keyOf(file, stat)] = { version, settled: isSettled(stat, this.at) };
    }
    const reading = { files, tree, madeOf: digestOf(committed, versions) };
    if (!isDeepStrictEqual(reading, this.reading)) readings.write(this.place, reading, this.name);
  }
}
