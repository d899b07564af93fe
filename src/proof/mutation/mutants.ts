// Picks a few telling mutants of a change's added lines, after "Practical Mutation Testing at Scale" (arXiv 2102.11378).
// Every possible edit is a candidate. The best is taken, and those near it or like it lose worth, until there are enough.
import type { Mutant } from '../../core/proof';
import { type ChangedSource, childrenOf, field, isWithin, lineageOf, lineOf, type Node } from '../syntax/parser';
import { isArid, isAridFile, passesErrorOn } from './arid';
import { callEdits, conditionEdits, drivesLoop, operatorEdits } from './expressions';
import { BLOCK, conditionOf, type Edit, enclosing, FUNCTION, IF, type Operator } from './nodes';
import { removalEdits } from './removals';
import { bindingEdits, literalEdits, returnEdits } from './values';

interface Candidate {
  mutant: Mutant;
  operator: Operator;
  /** Each names a place, and is unique across files. */
  line: string;
  branch: string;
  owner: string;
  isLastResort: boolean;
}

const MUTATORS = [conditionEdits, operatorEdits, callEdits, returnEdits, removalEdits, bindingEdits, literalEdits];
const WORTH: Record<Operator, number> = {
  boundary: 11,
  condition: 10,
  arithmetic: 9,
  call: 9,
  value: 8,
  removal: 8,
  connector: 7,
  literal: 5,
  equality: 4,
  blunt: 0,
};
/** What a candidate loses for each mutant taken that shares this with it. Decent tests miss boundaries, so those stay few. */
const CROWDING = { line: 100, branch: 4, owner: 2, file: 1, operator: 1, boundary: 6 };
/** Below this many mutants, a line may have several, since one or two say little about a test. */
const ENOUGH = 3;
/** Of a longer addition, such as a table, so many lines are looked at, spread evenly. */
const MOST_LINES = 200;
/** No code that a person wrote is nested deeper, and the stack would not hold all that a program can write. */
const DEEPEST = 200;

export function mutated(text: string, mutant: Mutant): string {
  return text.slice(0, mutant.start) + mutant.replacement + text.slice(mutant.end);
}

function nodesOn(node: Node, lines: ReadonlySet<number>, depth = 0): Node[] {
  if (depth > DEEPEST) return [];
  let line = lineOf(node);
  while (line <= node.endPosition.row && !lines.has(line)) line++;
  return lines.has(line) ? [node, ...childrenOf(node).flatMap((child) => nodesOn(child, lines, depth + 1))] : [];
}

/** A condition counts with the branch that it opens. */
function branchOf(node: Node): Node | undefined {
  for (const above of lineageOf(node)) {
    const body = IF.test(above.type) ? field(above, 'consequence') : undefined;
    if (body && (above.id === node.id || isWithin(node, conditionOf(above)) || isWithin(node, body))) return body;
    if (BLOCK.test(above.type) && above.type !== 'statement_list') return above;
    if (/_case$|^match_arm$|^switch_(rule|block_)/.test(above.type) || FUNCTION.test(above.type)) return above;
  }
  return undefined;
}

function mutantOf(path: string, text: string, node: Node, { start, end, replacement }: Edit): Mutant | undefined {
  const old = text.slice(start, end);
  if (old === replacement || /\n/.test(old + replacement)) return undefined;
  const head = text.slice(text.lastIndexOf('\n', start - 1) + 1, start);
  const tail = /.*/.exec(text.slice(end))![0];
  const line = lineOf(node) + text.slice(node.startIndex, start).split('\n').length - 1;
  return {
    path,
    line,
    start,
    end,
    replacement,
    before: (head + old + tail).trim(),
    after: (head + replacement + tail).trim(),
  };
}

function candidatesIn({ path, after, added, isTest }: ChangedSource): Candidate[] {
  if (isTest || !after?.syntax || isAridFile(after)) return [];
  const { language, root } = after.syntax;
  const stride = added.size / MOST_LINES;
  const lines = new Set([...added].filter((_, at) => stride <= 1 || at % stride < 1));
  return nodesOn(root, lines).flatMap((node) => {
    const edits = MUTATORS.flatMap((mutator) => mutator(node, language));
    if (edits.length === 0 || isArid(node, path) || drivesLoop(node)) return [];
    return edits.flatMap((edit) => {
      const mutant = mutantOf(path, after.text, node, edit);
      if (!mutant || !added.has(mutant.line)) return [];
      return {
        mutant,
        operator: edit.operator,
        line: `${path}:${mutant.line}`,
        branch: `${path}:${branchOf(node)?.id}`,
        owner: `${path}:${(FUNCTION.test(node.type) ? node : enclosing(node, FUNCTION))?.id}`,
        isLastResort: passesErrorOn(node),
      };
    });
  });
}

function worthOf(candidate: Candidate, taken: readonly Candidate[]): number {
  const alike = candidate.operator === 'boundary' ? CROWDING.boundary : CROWDING.operator;
  return taken.reduce(
    (worth, other) =>
      worth -
      (other.line === candidate.line ? CROWDING.line : 0) -
      (other.branch === candidate.branch ? CROWDING.branch : 0) -
      (other.owner === candidate.owner ? CROWDING.owner : 0) -
      (other.mutant.path === candidate.mutant.path ? CROWDING.file : 0) -
      (other.operator === candidate.operator ? alike : 0),
    WORTH[candidate.operator],
  );
}

function addsSomething(candidate: Candidate, taken: readonly Candidate[]): boolean {
  const neighbours = taken.filter(({ line }) => line === candidate.line);
  if (neighbours.some(({ mutant }) => mutant.after === candidate.mutant.after)) return false;
  // Mutants that any test kills would hide how little a weak test pins.
  const isEasy = candidate.operator === 'blunt' || (candidate.operator === 'equality' && neighbours.length > 0);
  if (isEasy && taken.some(({ branch }) => branch === candidate.branch)) return false;
  return neighbours.length === 0 || taken.length < ENOUGH;
}

/** The most telling first. */
export function mutantsOf(files: readonly ChangedSource[], most: number): Mutant[] {
  const all = files.toSorted((one, other) => (one.path < other.path ? -1 : 1)).flatMap(candidatesIn);
  let open = all.every(({ isLastResort }) => isLastResort) ? all : all.filter(({ isLastResort }) => !isLastResort);
  const taken: Candidate[] = [];
  while (taken.length < most && open.length > 0) {
    const worths = open.map((candidate) => worthOf(candidate, taken));
    taken.push(open[worths.indexOf(worths.reduce((best, worth) => Math.max(best, worth)))]!);
    open = open.filter((candidate) => addsSomething(candidate, taken));
  }
  return taken.map(({ mutant }) => mutant);
}
