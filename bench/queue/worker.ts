// worker.cjs CLI SECONDS NOTES: claims its item, waits as if a model were thinking, writes a file and reports.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const [cli = '', seconds, notes = ''] = process.argv.slice(2);
const item = process.env.GATEBOARD_ITEM ?? '';

function call(verb: string, ...args: string[]): { run: string; tree: string } {
  const env = { ...process.env, GIT_TRACE: path.join(notes, `${verb}.trace`) };
  const start = performance.now();
  const reply = execFileSync(process.execPath, [cli, verb, ...args, '--json'], { env, encoding: 'utf8' });
  fs.appendFileSync(path.join(notes, `${verb}.ms`), `${performance.now() - start}\n`);
  return JSON.parse(reply);
}

const { run, tree } = call('claim', item);
setTimeout(
  () => {
    fs.writeFileSync(path.join(tree, `${item}.md`), `# ${item}\n`);
    call('report', run, '--summary', `Wrote the page ${item}.md.`);
  },
  Number(seconds) * 1000,
);
