// Clones of one bare remote, each with a person of its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { checkRange } from '../../src/operations/range/check-range';
import { publishKey } from '../../src/store/people';
import { Desk, FILES } from '../changes/desk';
import { newPerson, scratchFolder } from '../support/project';

export const [ann, bob, eve] = ['Ann', 'Bob', 'Eve'].map((name) => newPerson(name));

let first: string | undefined;

export class Team {
  readonly remote = scratchFolder();

  /** Its `main` holds a board, with the keys of Ann and Bob. */
  constructor() {
    if (!first) {
      const desk = Desk.with(FILES);
      for (const person of [ann, bob]) publishKey(desk.board, person);
      desk.commit('Add the keys');
      desk.git('clone', '-q', '--bare', desk.root, (first = scratchFolder()));
    }
    fs.cpSync(first, this.remote, { recursive: true });
  }

  clone(person = ann, ...options: string[]) {
    const desk = new Desk();
    const identity = ['-c', `user.name=${person.name}`, '-c', 'user.email=team@example.invalid'];
    execFileSync('git', ['clone', '-q', ...identity, ...options, `file://${this.remote}`, desk.root]);
    desk.person = person;
    return desk;
  }

  /** Pushes a clone's work as `pr`, and checks that in a bare repository, which has no files and no local state. */
  check(desk: Desk) {
    desk.git('push', '-qf', 'origin', 'HEAD:refs/heads/pr');
    return checkRange(this.remote, 'main..pr');
  }

  async codes(desk: Desk) {
    return (await this.check(desk)).problems.map(({ code }) => code);
  }

  async verdicts(desk: Desk) {
    return (await this.check(desk)).commits.map(({ verdict }) => verdict);
  }
}

export async function landed(desk: Desk, files: Record<string, string>, title = 'Work') {
  const id = await desk.reported(files, {}, title);
  await desk.land(id);
  return id;
}

/** As a host does it: the branch becomes one commit on `main`. Git's own message indents those of its commits. */
export function squash(desk: Desk, message?: string) {
  const tip = desk.git('rev-parse', 'HEAD');
  desk.git('switch', '-q', '--detach', 'origin/main');
  desk.git('merge', '-q', '--squash', tip);
  desk.git('commit', '-q', ...(message ? ['-m', message] : ['--no-edit']));
}

export function amend(desk: Desk) {
  desk.git('add', '-A');
  desk.git('commit', '-q', '--amend', '--no-edit');
}
