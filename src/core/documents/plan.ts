import { PLAN_FILE } from '../item-files';
import { TDD_MODES } from '../log/events';
import type { Contract } from '../log/events';
import { problemIn } from '../problems';
import type { Problem } from '../problems';
import { Refusal } from '../refusal';
import { splitFrontMatter } from './front-matter';
import { findPart } from './headings';
import type { PartName } from './headings';
import { PLAN_KEYS, unreadKeys } from './keys';
import { isEmpty, listEntries, sectionsOf } from './markdown';
import type { ListEntry } from './markdown';
import { asCommand, lostToOddSpace } from './odd-spaces';
import { boxesIn, linesOf, offsetOf } from './parts';
import { keyOf } from './yaml';

export interface Plan {
  scope?: string[];
  tdd?: Contract['tdd'];
  test?: string;
  body: string;
  /** What was meant to be read and is not, such as a misspelt key. */
  slips?: Problem[];
}

const PARTS: { name: PartName; heading: string; hint: string }[] = [
  { name: 'goal', heading: 'Goal', hint: 'The need, in one or two sentences.' },
  { name: 'notDoing', heading: 'Not doing', hint: 'What is left out on purpose.' },
  { name: 'options', heading: 'Options compared', hint: 'Each way that you weighed, with its cost.' },
  { name: 'decisions', heading: 'Decisions', hint: 'What was decided, and why.' },
  { name: 'steps', heading: 'Steps', hint: 'A list, one "- [ ] step" a line, each small enough to test.' },
  { name: 'acceptance', heading: 'Acceptance', hint: 'A list of what the person can check.' },
];

export const PLAN_TEMPLATE = `---
scope: [] # globs of every file that may change, tests too, such as ["src/cart/**", "test/cart.test.js"]
tdd: red-green # auto if perhaps no test can fail first, green for a refactoring, none for prose
# test: a narrower command than the project's, if its suite is slow
---
${PARTS.map(({ heading, hint }) => `\n## ${heading}\n\n<!-- ${hint} -->\n`).join('')}`;

export function leavesRoot(glob: string): boolean {
  return /^([/\\~]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(glob);
}

export function readPlan(text: string): Plan {
  const frontMatter = splitFrontMatter(text);
  const { fields, body } = frontMatter;
  const typed = fields.text('tdd');
  const tdd = TDD_MODES.find((mode) => keyOf(mode) === keyOf(typed ?? ''));
  if (typed && !tdd) throw fields.refusalAt('tdd', { kind: 'badTddMode', typed, modes: TDD_MODES });
  const scope = fields.list('scope');
  const outside = scope?.find(leavesRoot);
  if (outside) throw fields.refusalAt('scope', { kind: 'scopeOutside', glob: outside });
  const test = fields.text('test');
  const slips = [
    ...unreadKeys(frontMatter, PLAN_KEYS),
    ...lostToOddSpace(text, body, (body) => [emptyParts({ body }), stepsOf(body), acceptanceOf('', body)]),
  ].map((refusal) => problemIn(PLAN_FILE, refusal));
  return { scope: scope?.length ? scope : undefined, tdd, test: test && asCommand(test), body, slips };
}

export function isBlank({ scope, tdd, test, body }: Plan): boolean {
  return !scope && !tdd && !test && !body.trim();
}

function listUnder(name: PartName, body: string): ListEntry[] {
  return listEntries(findPart(sectionsOf(body), name)?.tokens ?? []);
}

export function stepsOf(planBody: string): ListEntry[] {
  return listUnder('steps', planBody);
}

/** What keeps a plan from being ready for the person. */
export function emptyParts(plan: Plan): string[] {
  const sections = sectionsOf(plan.body);
  const empty = PARTS.filter(({ name }) => {
    const section = findPart(sections, name);
    if (!section || isEmpty(section)) return true;
    return (name === 'steps' || name === 'acceptance') && !listEntries(section.tokens).length;
  });
  return [...empty.map(({ heading }) => heading), ...(plan.scope ? [] : ['scope'])];
}

/** The acceptance lists of the item and its plan; without such a heading, the item's checkboxes. */
export function acceptanceOf(itemBody: string, planBody: string): string[] {
  const listed = [itemBody, planBody].flatMap((body) => listUnder('acceptance', body));
  return [...new Set((listed.length ? listed : boxesIn(itemBody)).map(({ text }) => text))];
}

/** `number` counts from 1. */
export function withStepTicked(planText: string, number: number): string {
  const { body } = splitFrontMatter(planText);
  const steps = stepsOf(body);
  const step = steps[number - 1];
  if (!step) throw new Refusal({ kind: 'noStep', step: number, steps: steps.length });
  const start = planText.length - body.length + offsetOf(linesOf(body), step.line);
  // The step's words may begin on the line below its marker or its box.
  return planText.slice(0, start) + planText.slice(start).replace(/^(\s*\S+\s+)(\[[ xX]\]\s+)?/, '$1[x] ');
}
