// Real clones of a bare remote, whose agents call the tools in this process.
import fs from 'node:fs';
import path from 'node:path';
import { explain } from '../../src/core/refusal';
import { TOOLS } from '../../src/operations/agent/tools';
import { callFrom } from '../../src/operations/call';
import { claimViews, keepShared } from '../../src/operations/sharing';
import { runTool } from '../../src/operations/tool-input';
import { CLI, DIST, newPerson, Project, scratchFolder } from '../support/project';

export const REF = 'refs/gateboard/claims';
const OWNER = newPerson();

export class Clone extends Project {
  override person = OWNER;

  /** Gives the reply's text and data, or the refusal. */
  async call(verb: string, input = {}) {
    const call = callFrom(this.root, { agent: 'Agent', programs: DIST, paged: false });
    const tool = TOOLS.find((one) => one.verb === verb)!;
    return runTool(tool, call, input).then(({ text, data }) => ({ text, ...data }), explain) as Promise<
      Record<string, never>
    >;
  }

  /** What an open board does now and then. */
  refresh() {
    return keepShared(this.board, 0, true);
  }

  async claimOn(id: string) {
    return claimViews(this.board, await this.catalog()).get(id);
  }

  /** The rival claims the item between this clone's reading and its push. */
  losesRaceTo(rival: Clone, id: string, after = ':') {
    const claim = `(unset GIT_DIR GIT_CONFIG_COUNT; cd '${rival.root}'; '${process.execPath}' '${CLI}' claim ${id} >/dev/null </dev/null)`;
    this.git('config', 'remote.origin.receivepack', this.script('late', `${claim}; ${after}; git receive-pack "$@"`));
  }

  /** An executable shell script, outside the repository. */
  script(name: string, body: string) {
    const file = path.join(scratchFolder(), name);
    fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return file;
  }
}

export class Remote extends Project {
  cloneFor(name: string) {
    const clone = new Clone();
    this.git('clone', '-q', this.root, clone.root);
    clone.append('.git/config', `[user]\nname = ${name}\nemail = ${name}@example.invalid\n`);
    return clone;
  }

  refs() {
    return this.git('for-each-ref', '--format=%(refname) %(objectname)').split('\n');
  }

  claims(): Record<string, never>[] {
    return this.git('for-each-ref', REF) ? JSON.parse(this.git('show', `${REF}:claims.json`)).claims : [];
  }

  holders() {
    return this.claims()
      .map(({ item, name, done }) => `${item} ${name}${done ? ' done' : ''}`)
      .sort();
  }

  hook(name: string, body: string) {
    fs.mkdirSync(this.path('hooks'), { recursive: true });
    fs.writeFileSync(this.path(`hooks/${name}`), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }

  /** Another remote with the same branch. */
  copy() {
    const copy = new Remote();
    fs.cpSync(this.root, copy.root, { recursive: true });
    return copy;
  }
}

/** A remote whose board shares its claims, with approved items in the order of the queue. */
export async function remoteWith(items: number) {
  const first = new Clone(Project.create().root);
  first.edit('.gateboard/config.yml', /^share:.*/m, 'share: origin');
  const ids: string[] = [];
  for (let number = 1; number <= items; number++) {
    const { id } = await first.call('submit', { title: `Secret title ${number}` });
    await first.move(id, 'accepted');
    await first.approve(id, 'none');
    ids.push(id);
  }
  first.commit();
  const remote = new Remote();
  first.git('clone', '-q', '--bare', first.root, remote.root);
  return { remote, ids };
}
