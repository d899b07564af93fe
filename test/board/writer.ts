// A process that writes to a board when told to, and says what was acknowledged. The tests race and kill it.
import fs from 'node:fs';
import readline from 'node:readline';
import { explain } from '../../src/core/refusal';
import { TOOLS } from '../../src/operations/agent/tools';
import { runTool } from '../../src/operations/tool-input';
import { callFrom } from '../../src/operations/call';
import { editItem } from '../../src/operations/person/edit';
import { move } from '../../src/operations/person/move';
import { cardOf } from '../../src/core/item';
import { requireItem } from '../../src/store/item';
import { newPrivateKey, personWith } from '../../src/store/seals';

const person = personWith('Owner', newPrivateKey());

/** A kill by timer would mostly land between writes. This one comes at a chosen change to the disk, or halfway through it. */
function dieAt(changes: number) {
  for (const name of ['writeFileSync', 'appendFileSync', 'renameSync', 'rmSync', 'rmdirSync']) {
    const real = fs[name];
    fs[name] = (file, content, ...rest) => {
      if (--changes > 0) return real(file, content, ...rest);
      if (name.endsWith('FileSync')) real(file, content.slice(0, content.length / 2), ...rest);
      process.kill(process.pid, 'SIGKILL');
    };
  }
}

async function perform(verb: string, input) {
  if (verb === 'die') return dieAt(input.changes);
  const call = callFrom(process.cwd(), { agent: 'Writer', programs: '', paged: false });
  const { board } = call;
  if (verb === 'edit') return editItem(board, input);
  if (verb !== 'toggle')
    return (
      await runTool(
        TOOLS.find((tool) => tool.verb === verb)!,
        call,
        input,
      )
    ).data;
  const card = cardOf(requireItem(board, input.id), board);
  const [made] = await move(board, person, {
    cards: [card],
    to: card.status === 'accepted' ? 'submitted' : 'accepted',
    gesture: 'drag',
  });
  return made;
}

readline.createInterface({ input: process.stdin }).on('line', async (line) => {
  const [verb, input] = JSON.parse(line);
  console.log(JSON.stringify((await perform(verb, input).catch((error) => ({ error: explain(error) }))) ?? {}));
});
console.log('{}');
