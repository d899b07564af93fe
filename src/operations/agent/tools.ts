import { inEnglish } from '../../core/language';
import { explain } from '../../core/refusal';
import { preview } from '../../core/text';
import type { ToolVerb } from '../../core/verbs';
import { logError } from '../../store/error-log';
import type { Call, Tool } from '../tool';
import { runTool, toolName } from '../tool-input';
import { batch } from './batch';
import { claim } from './claim';
import { hold } from './hold';
import { list } from './list';
import { release } from './release';
import { report } from './report';
import { sharingItsEnd } from './shared-claims';
import { show } from './show';
import { submit } from './submit';
import { test } from './test';
import { write } from './write';

const BY_VERB: { [Verb in ToolVerb]: Tool<Verb> } = {
  list,
  show,
  submit,
  claim,
  write,
  test,
  report: sharingItsEnd(report),
  hold: sharingItsEnd(hold),
  release: sharingItsEnd(release),
  batch,
};

/** All that an agent can do. None of it is a person's decision. */
export const TOOLS: readonly Tool[] = Object.values(BY_VERB);

/** What a model is given, through any host. It is English, and a refusal is a reply too. */
export async function replyToModel(
  tool: Tool,
  call: () => Call | Promise<Call>,
  input: unknown,
): Promise<{ text: string; refused: boolean }> {
  let made: Call | undefined;
  try {
    const ready = await call();
    made = ready;
    const { text, next } = await inEnglish(() => runTool(tool, ready, input));
    return { text: `${text}\n\nNext: ${next}`, refused: false };
  } catch (error) {
    logError(made?.board, toolName(tool), error);
    const { code, message, next } = explain(error);
    return { text: `Refused (${code}): ${preview(message, 4000)}\n\nNext: ${preview(next, 1000)}`, refused: true };
  }
}
