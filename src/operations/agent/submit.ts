import * as z from 'zod';
import { withoutSecrets } from '../../proof/scan/secrets';
import { requireItem } from '../../store/item';
import { resolveId } from '../../store/item-ids';
import { addItem } from '../new-item';
import { requireRun } from '../../runs/live-run';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { runInput } from './inputs';
import { itemReply } from './show';

export const submit = defineTool({
  verb: 'submit',
  title: 'Submit an item',
  description:
    'File a new requirement or bug for the person to accept. File what you notice outside your item; do not fix it.',
  input: z.strictObject({
    title: z.string(),
    body: z.string().optional().describe('Markdown, with a list under "## Acceptance"'),
    bug: z.boolean().optional(),
    run: runInput.optional().describe('Your run, to link it to the item that you found it in'),
    dependsOn: z.array(z.string()).max(100).optional(),
  }),
  async run(call, input) {
    const { title, body, bug, run, dependsOn } = await withoutSecrets(input);
    const { board } = call;
    const item = await changeBoard(board, () => {
      const links = {
        foundIn: run && requireRun(board, run).item.id,
        dependsOn: dependsOn?.map((id) => resolveId(board, id)),
      };
      const id = addItem(
        board,
        { kind: 'agent', name: call.agent },
        { title, body, type: bug ? 'bug' : 'requirement', ...links },
      );
      return requireItem(board, id);
    });
    return {
      text: `${item.id} is submitted: ${item.file.title}`,
      next: run
        ? 'Carry on with your own item.'
        : 'The person accepts and approves it on the board. Until then it cannot be claimed.',
      data: itemReply(call, item).data,
    };
  },
});
