// Two people with a clone each, and a host that merges as GitHub does: with no `merge=union`.
import { followBranches } from '../../src/runs/pull/follow';
import { publishKey, shareTrustedKeys } from '../../src/store/people';
import { newPerson, Project } from '../support/project';
import { Desk } from './desk';

export type Way = 'merge' | 'squash' | 'rebase';

export const branchOf = (id: string) => `gateboard/${id}`;

export class Host extends Project {
  readonly remote = new Project();

  /** Becomes the `origin` of that project. */
  constructor(first: Project) {
    super();
    first.git('clone', '-q', '--bare', '.', this.remote.root);
    first.git('remote', 'add', 'origin', this.remote.root);
    first.git('fetch', '-q');
    first.git('branch', '-q', '-u', 'origin/main');
    this.git('clone', '-q', this.remote.root, '.');
    this.identify();
    this.write('.git/info/attributes', '* !merge\n');
  }

  /** Somebody else's commit. */
  add(file: string, text: string, branch = 'main') {
    this.git('fetch', '-q');
    this.git('checkout', '-q', '--detach', `origin/${branch}`);
    this.write(file, text);
    this.commit(`Change ${file}`);
    this.git('push', '-q', 'origin', `HEAD:${branch}`);
  }

  /** Merges an item's pull request and deletes its branch. Gives the range that main gained. */
  merge(id: string, way: Way, message?: string) {
    const branch = `origin/${branchOf(id)}`;
    this.git('fetch', '-q');
    const before = this.git('rev-parse', 'origin/main');
    this.git('checkout', '-q', '--detach', way === 'rebase' ? branch : before);
    if (way === 'rebase') this.git('rebase', '-q', '--force-rebase', before);
    else this.git('merge', '-q', ...(way === 'squash' ? ['--squash'] : ['--no-ff', '--no-edit']), branch);
    if (way === 'squash') this.git('commit', '-q', ...(message ? ['-m', message] : ['--no-edit']));
    this.git('push', '-q', 'origin', 'HEAD:main', `:${branchOf(id)}`);
    return `${before}..${this.git('rev-parse', 'HEAD')}`;
  }
}

export class Team {
  readonly author = Desk.usual();
  readonly mate: Desk;
  readonly host: Host;

  /** With `keys`, both keys are on main from the start. Each trusts the other's either way, unless `strangers`. */
  constructor({ keys = true, strangers = false } = {}) {
    const people = [this.author.person, newPerson('Mate')];
    for (const person of keys ? people : []) publishKey(this.author.board, person);
    this.author.commit('Add the keys');
    this.host = new Host(this.author);
    this.mate = new Desk(this.host.remote.clone().root);
    this.mate.person = people[1]!;
    for (const desk of [this.author, this.mate])
      shareTrustedKeys(desk.board, strangers ? [desk.person.key] : people.map(({ key }) => key));
  }
}

export function push(desk: Project, id: string) {
  desk.git('push', '-q', '-u', 'origin', branchOf(id));
}

/** An open board follows by itself. */
export async function run(desk: Project, ...command: string[]) {
  desk.git(...command);
  await followBranches(desk.board);
}

export const fetch = (desk: Project) => run(desk, 'fetch', '-q', '--prune');
export const pull = (desk: Project) => run(desk, 'pull', '-q', '--ff-only', '--prune');
