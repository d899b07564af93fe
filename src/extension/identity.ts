// The person's key, and the keys that they trust. Both are kept where an agent's shell does not reach.
import type * as vscode from 'vscode';
import { readTrustedKeys, shareTrustedKeys } from '../store/people';
import type { Place } from '../store/place';
import { newPrivateKey, personWith } from '../store/seals';
import type { Person } from '../store/seals';
import { userName } from '../operations/editor-support';

const PRIVATE_KEY = 'gateboard.privateKey';

export class Identity {
  constructor(private readonly context: vscode.ExtensionContext) {}

  /** The keys in people/ are trusted when a board is first opened. */
  async open(place: Place): Promise<void> {
    await this.trust(
      place,
      ...(this.context.globalState.get<string[]>(this.listName(place)) ?? readTrustedKeys(place)),
    );
  }

  trustedKeys(place: Place): string[] {
    return this.context.globalState.get<string[]>(this.listName(place)) ?? [];
  }

  async trust(place: Place, ...keys: string[]): Promise<void> {
    const all = [...new Set([...this.trustedKeys(place), ...keys])];
    await this.context.globalState.update(this.listName(place), all);
    shareTrustedKeys(place, all);
  }

  /** A lost key is replaced. The old one stays trusted, so its seals stay good. */
  async person(place: Place): Promise<Person> {
    const { secrets } = this.context;
    let privateKey = await secrets.get(PRIVATE_KEY);
    if (!privateKey) await secrets.store(PRIVATE_KEY, (privateKey = newPrivateKey()));
    const person = personWith(await userName(place.root), privateKey);
    await this.trust(place, person.key);
    return person;
  }

  private listName(place: Place): string {
    return `trustedKeys:${place.localDir}`;
  }
}
