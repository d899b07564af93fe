// The person's key, and the keys that they trust. Both are kept where an agent's shell does not reach.
import * as vscode from 'vscode';
import { type Retirement, retirementOf } from '../core/retirements';
import { openBoard } from '../store/board';
import { publishKey, readTrustedKeys, shareTrustedKeys } from '../store/people';
import type { Place } from '../store/place';
import { newPrivateKey, personWith } from '../store/seals';
import type { Person } from '../store/seals';
import { userName } from '../operations/editor-support';
import { t } from './language';
import { plain } from './messages';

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

  /** The public key with which the person would decide on this board, if they have one yet. */
  async keyFor(place: Place): Promise<string | undefined> {
    const { privateKey } = await this.secretFor(place);
    return privateKey && personWith('', privateKey).key;
  }

  /** A lost key is replaced, and so is a retired one. The old one stays trusted, so its seals stay good. */
  async person(place: Place): Promise<Person> {
    const { name, privateKey, retirement } = await this.secretFor(place);
    const secret = privateKey ?? newPrivateKey();
    if (!privateKey) await this.context.secrets.store(name, secret);
    const person = personWith(await userName(place.root), secret);
    const isNewHere = !this.trustedKeys(place).includes(person.key);
    await this.trust(place, person.key);
    if (retirement && isNewHere) {
      publishKey(place, person);
      void vscode.window.showWarningMessage(
        plain(
          t(
            '{0} has retired your key, so you now have a new one. Commit the board, and ask your teammates to trust the new key.',
            retirement.by,
          ),
        ),
      );
    }
    return person;
  }

  /** The first of the person's keys that this board has not retired. Their other boards go on with the earlier one. */
  private async secretFor(place: Place): Promise<{ name: string; privateKey?: string; retirement?: Retirement }> {
    const { retirements } = openBoard(place, this.trustedKeys(place));
    let retirement: Retirement | undefined;
    for (let count = 1; ; count++) {
      const name = count === 1 ? PRIVATE_KEY : `${PRIVATE_KEY}.${count}`;
      const privateKey = await this.context.secrets.get(name);
      const retired = privateKey && retirementOf(retirements, personWith('', privateKey).key);
      if (!retired) return { name, privateKey, retirement };
      retirement = retired;
    }
  }

  private listName(place: Place): string {
    return `trustedKeys:${place.localDir}`;
  }
}
