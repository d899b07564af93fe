// The sides of a diff. Each comes from git's objects, so later edits do not show.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import * as z from 'zod';
import { regularFile } from '../../core/changes';
import { MiB } from '../../core/text';
import { readTexts, readVersion } from '../../operations/editor-support';
import type { Place } from '../../store/place';
import type { Boards } from '../boards';
import { t } from '../language';
import { oneAtATime } from '../one-at-a-time';

export const SCHEME = 'gateboard-change';

const versionSchema = z.object({
  root: z.string(),
  /** Set where the person can comment on it. */
  item: z.string().optional(),
  side: z.enum(['old', 'new']),
  /** Missing where there is no file. */
  blob: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
  /** A submodule's commit is no blob, and a picture goes to the editor as it is. */
  as: z.enum(['submodule', 'picture']).optional(),
});

export type ShownVersion = z.infer<typeof versionSchema> & { path: string };

/** A thread is shown wherever its address is, so one version has one address in every diff. */
export function uriOf({ path, root, item, side, blob, as }: ShownVersion): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${path}`, query: JSON.stringify({ root, item, side, blob, as }) });
}

export function versionAt({ scheme, path, query }: vscode.Uri): ShownVersion | undefined {
  try {
    return scheme === SCHEME ? { ...versionSchema.parse(JSON.parse(query)), path: path.slice(1) } : undefined;
  } catch {
    return undefined;
  }
}

const GATHER_MS = 5;

/** A multi-file diff asks for all its files at once. They share one git process, and the rest take turns. */
class Reader {
  private batch: { blobs: string[]; texts: Promise<Map<string, string>> } | undefined;
  private readonly inTurn = oneAtATime();

  constructor(private readonly place: Place) {}

  async read(blob: string): Promise<Buffer> {
    const blobs = this.batch?.blobs ?? [];
    blobs.push(blob);
    this.batch ??= { blobs, texts: this.gather(blobs) };
    const text = (await this.batch.texts).get(blob);
    // What is not UTF-8 goes to the editor as its own bytes, since the text has lost them.
    if (text !== undefined && !text.includes('\ufffd')) return Buffer.from(text);
    return this.inTurn(() => readVersion(this.place, regularFile(blob)));
  }

  private async gather(blobs: readonly string[]): Promise<Map<string, string>> {
    await sleep(GATHER_MS);
    return this.inTurn(() => {
      this.batch = undefined;
      return readTexts(this.place, blobs.map(regularFile), MiB);
    });
  }
}

/** A file system, since only for that does the editor start the extension when it restores a diff. */
export function registerVersions(boards: Boards): vscode.Disposable {
  const readers = new WeakMap<Place, Reader>();
  const placeOf = (root: string): Place | undefined => boards.at(root)?.place;
  const readOnly = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  const provider: vscode.FileSystemProvider = {
    async readFile(uri) {
      const version = versionAt(uri);
      if (!version || !vscode.workspace.isTrusted) throw vscode.FileSystemError.FileNotFound(uri);
      const { root, blob, as } = version;
      // English: git shows a submodule in these words.
      if (!blob || as === 'submodule') return Buffer.from(blob ? `Subproject commit ${blob}\n` : '');
      // A restored diff asks before the boards are open. The second look waits for the search that the first began.
      for (let looks = 0; looks < 2 && !placeOf(root); looks++) await boards.discover();
      const place = placeOf(root);
      if (!place) throw vscode.FileSystemError.FileNotFound(uri);
      if (!readers.has(place)) readers.set(place, new Reader(place));
      const bytes = await readers.get(place)!.read(blob);
      if (as === 'picture' || !bytes.includes(0)) return bytes;
      return Buffer.from(t('Binary file, {0} bytes ({1})', bytes.length, blob.slice(0, 12)));
    },
    stat(uri) {
      if (!versionAt(uri)) throw vscode.FileSystemError.FileNotFound(uri);
      return { type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 };
    },
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => new vscode.Disposable(() => {}),
    readDirectory: () => [],
    createDirectory: readOnly,
    writeFile: readOnly,
    delete: readOnly,
    rename: readOnly,
  };
  return vscode.workspace.registerFileSystemProvider(SCHEME, provider, { isReadonly: true, isCaseSensitive: true });
}
