// One sample as a Gateboard item, with the sealed history that would have led to its status.
import { draftContract } from '../src/core/contract';
import type { Config } from '../src/core/documents/config';
import { withFrontMatter } from '../src/core/documents/front-matter';
import { readItemFile } from '../src/core/documents/item-file';
import { readPlan } from '../src/core/documents/plan';
import { sha256 } from '../src/core/hash';
import { isDecision } from '../src/core/log/events';
import type { Contract, Statement } from '../src/core/log/events';
import { writeLine } from '../src/core/log/lines';
import type { Person } from '../src/store/seals';
import { boxes, idOf } from './items';
import type { Sample } from './items';

const START = Date.parse('2024-01-01T09:00:00Z');
const MINUTE = 60_000;

function logOf(item: Sample, contract: Contract | undefined, person: Person): string {
  const lines: string[] = [];
  let parents: string[] = [];
  function add(statement: Statement): string {
    const sealed = isDecision(statement);
    const actor = sealed ? ({ kind: 'person', name: person.name } as const) : ({ kind: 'agent', name: 'CLI' } as const);
    const at = new Date(START + (item.number * 3 + lines.length * 40) * MINUTE).toISOString();
    const { id, line } = writeLine({ ...statement, parents, at, actor }, sealed ? person.seal : undefined);
    lines.push(`${line}\n`);
    parents = [id];
    return id;
  }
  const { id, status, decision, summary } = item;
  add({ type: 'created', data: { item: id, nonce: sha256(id).slice(0, 32) } });
  if (status === 'dropped') add({ type: 'moved', data: { to: 'dropped', note: 'No longer needed.' } });
  else if (status !== 'submitted') add({ type: 'moved', data: { to: 'accepted' } });
  if (decision) {
    const run = `RUN-P${id.slice(-5)}`;
    add({ type: 'claimed', data: { run, for: 'plan' } });
    const questions = [{ prompt: decision.question, type: 'text' as const, options: [] }];
    const hold = add({ type: 'held', data: { run, reason: 'The code does not say.', questions, paths: [] } });
    const answers = [{ choices: [], text: decision.answer }];
    add({ type: 'answered', data: { hold, answers, reason: decision.why, paths: [] } });
  }
  if (contract) add({ type: 'approved', data: { contract } });
  if (summary) {
    const run = `RUN-W${id.slice(-5)}`;
    add({ type: 'claimed', data: { run, for: 'implement' } });
    for (const [outcome, failed] of [['red', 1] as const, ['green', 0] as const]) {
      const counts = { passed: 40 - failed, failed, skipped: 0, known: 0 };
      add({ type: 'tested', data: { run, outcome, exitCode: failed, ms: 900, tree: sha256(run + outcome), counts } });
    }
    add({ type: 'reported', data: { run, summary, files: ['src/index.js', 'test/index.test.js'] } });
  }
  if (status === 'done') add({ type: 'moved', data: { to: 'done' } });
  return lines.join('');
}

export function gateboardFiles(item: Sample, config: Config, person: Person): Record<string, string> {
  const { title, status, priority, labels, plan } = item;
  const dependsOn = item.dependsOn === undefined ? [] : [idOf(item.dependsOn)];
  const body = `${item.description}\n\n## Acceptance\n\n${boxes(item.acceptance)}\n`;
  const text = withFrontMatter({ title, status, priority, labels, dependsOn }, body);
  if (!plan) return { 'item.md': text, 'log.jsonl': logOf(item, undefined, person) };
  const planText = withFrontMatter({ scope: [plan.scope, 'test/**'], tdd: 'red-green' }, plan.body);
  const testCases = `# Test cases\n\n${boxes(plan.cases)}\n`;
  const contract = draftContract({ file: readItemFile(text, item.id), plan: readPlan(planText), testCases }, config);
  return {
    'item.md': text,
    'plan.md': planText,
    'test-cases.md': testCases,
    'log.jsonl': logOf(item, contract, person),
  };
}
