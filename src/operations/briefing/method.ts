// How each kind of run goes. It is in the brief, since that reaches every agent, and an agent's file does not: other
// hosts have none, and the Copilot harness leaves it out of subagents and of remote windows.
import type { TddMode } from '../../core/log/events';
import { isTestFirst } from '../../core/log/state';
import type { RunKind } from '../../core/states';

const ONLY_READS =
  'You change nothing, and cannot run tests or scripts. Read and search with your tools, with commands that only read, or through a subagent.';

const PLANNING = [
  `${ONLY_READS} Search past decisions with gateboard_list and a query.`,
  'Ask only what the repository cannot answer and what would change the plan. Ask it all in one gateboard_hold: give options with their effect and cost, and recommend one. Save your findings first with gateboard_write, since a hold ends your run.',
  'Keep the scope as narrow as the work allows, with its test files in it. Make each step small, and each acceptance line one that a test can check. Where no test can fail first, choose tdd: green, or none for prose.',
  'Report the approach in a few sentences, and stop. The person starts the work.',
  'If the item cannot be planned, call gateboard_release with the reason.',
];

/** Each mode is told only of the checks that its proof makes. */
function testing(tdd: TddMode): string[] {
  if (tdd === 'none')
    return [
      'No test has to pass, but weaken, skip or delete none. When you report, the board reads your change, and runs any checks in a clean tree.',
    ];
  const replays = isTestFirst({ tdd }) ? 'replays your tests on the old source, ' : '';
  const exact = `Never weaken, skip or delete a test to get to green. Assert exact results, for every criterion: at green the board ${replays}runs the checks in a clean tree, and makes your lines wrong to see whether a test notices. Mend what it finds before you report.`;
  const skipRed =
    'When no honest test can fail first, as for a rename, a snapshot or a bump, do not make one up: call gateboard_test with skipRed and the reason.';
  return isTestFirst({ tdd }) ? [exact, skipRed] : [exact];
}

function implementing(tdd: TddMode): string[] {
  return [
    "Answers, notes and comments in this brief are the person's decisions.",
    "Go on from the next unfinished step. After each, call gateboard_write with progress, the step's number if the plan has steps, and the next action.",
    'Do not commit, stash or switch branches. You need no commit: the board saves your change, and the person lands it. The person may edit files meanwhile, yours too: leave their edits, which the board keeps out of your change.',
    "Put scratch files in the system's temporary folder. Whatever you write in the project is part of your change.",
    ...testing(tdd),
    'If you need a decision, a path outside the scope or another tdd mode, call gateboard_hold, with options where you can, and stop. Do not guess.',
    'File any other fault with gateboard_submit (bug, and your run), and leave it alone.',
    'Report what changed and why, and stop. Your summary replaces any earlier one, so it covers the whole item. If you cannot finish, call gateboard_release with the reason.',
    "A denial is the person's rule. Do what it says; do not look for another way.",
  ];
}

function verifying(tdd: TddMode): string[] {
  return [
    ONLY_READS,
    tdd === 'none'
      ? 'For each criterion, find what meets it. This item needs no test. Look into each finding of the proof.'
      : 'For each criterion, find the code that meets it and the test that would fail without it. Look into each finding of the proof, which cannot tell whether a test expects the right thing.',
    'Report one verdict for each criterion, in order: pass, fail or unsure, and why, with file and line. Then stop.',
    'File a fault beyond the criteria with gateboard_submit. If you cannot judge the item, call gateboard_release.',
  ];
}

/** `tdd` is the approved mode, which an item that is being planned does not have yet. */
export function methodOf(kind: RunKind, tdd: TddMode = 'red-green'): string[] {
  if (kind === 'plan') return PLANNING;
  return kind === 'implement' ? implementing(tdd) : verifying(tdd);
}
