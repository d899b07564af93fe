// A planner in this very process.
import { planText } from '../support/project';
import type { Desk } from './desk';

/** A whole plan whose tests only have to pass. */
export const greenPlan = (scope?: string) => planText(scope).replace('---\n', '---\ntdd: green\n');

async function claim(desk: Desk, id: string) {
  return ((await desk.tool('claim', { id, for: 'plan' })).data as { run: string }).run;
}

export async function plan(desk: Desk, id: string, text = greenPlan()) {
  const run = await claim(desk, id);
  await desk.tool('write', { run, document: 'plan', text });
  await desk.tool('report', { run, summary: 'Count by length.' });
  return id;
}

export async function askWhilePlanning(desk: Desk, id: string, question: object = { prompt: 'Which way?' }) {
  await desk.tool('hold', { run: await claim(desk, id), questions: [question], reason: 'The item does not say.' });
  return id;
}
