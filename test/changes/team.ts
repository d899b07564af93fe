// Two people with a clone each, and a host that merges as GitHub does: with no `merge=union`.
import { followBranches } from '../../src/runs/pull/follow';
import { publishKey, shareTrustedKeys } from '../../src/store/people';
import { newPerson, Project } from '../support/project';
import { Desk } from './desk';

export type Way = 'merge' | 'squash' | 'rebase';

export const branchOf = (id: string) => `gateboard/${id}`;

export class Host extends Project {
  constructor(
    readonly remote: Project,
    root: string,
  ) {
    super(root);
  }

  /** Becomes the `origin` of that project. */
  static of(first: Project) {
    const remote = new Project();
    first.git('clone', '-q', '--bare', '.', remote.root);
    first.git('remote', 'add', 'origin', remote.root);
    first.git('fetch', '-q');
    first.git('branch', '-q', '-u', 'origin/main');
    const host = new Host(remote, remote.clone().root);
    host.write('.git/info/attributes', '* !merge\n');
    return host;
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
    this.host = Host.of(this.author);
    this.mate = new Desk(this.host.remote.clone().root);
    this.mate.person = people[1]!;
    for (const desk of [this.author, this.mate])
      shareTrustedKeys(desk.board, strangers ? [desk.person.key] : people.map(({ key }) => key));
  }
}

/** The same people at the same point, with a remote of their own. */
export function copyOf({ author, mate, host }: Team): Team {
  const remote = new Desk(host.remote.root).copy();
  const [first, second, third] = [author, mate, host].map((project) => {
    const copy = Object.assign(new Desk(project.root).copy(), { person: project.person });
    copy.git('remote', 'set-url', 'origin', remote.root);
    return copy;
  });
  return { author: first!, mate: second!, host: new Host(remote, third!.root) };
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
