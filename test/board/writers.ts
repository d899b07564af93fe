import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import type { Project } from '../support/project';
import { quickToStart } from '../support/quick-start';

const program = quickToStart(path.join(import.meta.dirname, 'writer.ts'));

export async function startWriter(project: Project) {
  const child = spawn(process.execPath, [program], { cwd: project.root, stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.on('error', () => {});
  const closed = once(child, 'close');
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await lines.next();
  return {
    /** Gives nothing if the process died first. */
    async ask(verb: string, input: object) {
      child.stdin.write(`${JSON.stringify([verb, input])}\n`);
      const { value } = await lines.next();
      return value && JSON.parse(value);
    },
    async kill() {
      child.kill('SIGKILL');
      await closed;
    },
  };
}
