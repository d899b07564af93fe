import { explain } from '../../core/refusal';
import { preview } from '../../core/text';
import type { Call, Tool } from '../tool';
import { runTool } from '../tool-input';
import { batch } from './batch';
import { claim } from './claim';
import { hold } from './hold';
import { list } from './list';
import { release } from './release';
import { report } from './report';
import { show } from './show';
import { submit } from './submit';
import { test } from './test';
import { write } from './write';

/** All that an agent can do. None of it is a person's decision. */
export const TOOLS: readonly Tool[] = [list, show, submit, claim, write, test, report, hold, release, batch];

/** What a model is given, through any host. A refusal is a reply too. */
export async function replyToModel(
  tool: Tool,
  call: () => Call,
  input: unknown,
): Promise<{ text: string; refused: boolean }> {
  try {
    const { text, next } = await runTool(tool, call(), input);
    return { text: `${text}\n\nNext: ${next}`, refused: false };
  } catch (error) {
    const { code, message, next } = explain(error);
    return { text: `Refused (${code}): ${preview(message, 4000)}\n\nNext: ${preview(next, 1000)}`, refused: true };
  }
}
