import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { buildSync } from 'esbuild';
import { type Project, scratchFolder } from '../support/project';

// Bundled, so that hundreds of them start quickly.
const program = path.join(scratchFolder(), 'writer.cjs');
buildSync({
  entryPoints: [path.join(import.meta.dirname, 'writer.ts')],
  outfile: program,
  bundle: true,
  minify: true,
  platform: 'node',
  mainFields: ['module', 'main'],
});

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
