import type { Denial, GuardedRun, Situation } from './situation';

const SHOWN_GLOBS = 12;

function listed(globs: readonly string[]): string {
  const more = globs.length > SHOWN_GLOBS ? ` and ${globs.length - SHOWN_GLOBS} more` : '';
  return globs.slice(0, SHOWN_GLOBS).join(', ') + more;
}

const READING = 'Read and search the workspace, with your tools or with ls, cat, grep, rg, find, sed -n and git log.';

function whileReadOnly({ run }: Situation): string {
  if (run?.kind === 'verify') return `${READING} Finish with gateboard_report.`;
  if (run?.kind !== 'plan') return 'Its questions are with the person. Stop here, and wait for the answers.';
  return `${READING} Save the plan with gateboard_write, and ask the person with gateboard_hold.`;
}

export function howToTakeUp(run: string): string {
  return `If that was this chat, before it was forked, cleared or resumed, take ${run} up: call gateboard_claim with it as \`run\`.`;
}

/** Everything that the guard says. */
export const denials = {
  board: (path: string): Denial => ({
    why: `This would change the board's own files (${path}).`,
    next: 'File work with gateboard_submit, and write your documents with gateboard_write. Only the person moves a card.',
  }),
  discardsBoard: (path: string): Denial => ({
    why: `This would discard uncommitted changes to the board (${path}).`,
    next: 'Name only your own files in the command.',
  }),
  git: (path: string): Denial => ({
    why: `${path} is one of git's own files.`,
    next: 'Use a git command, or ask the person to make the change.',
  }),
  push: (): Denial => ({
    why: 'Agents do not push.',
    next: 'Tell the person that it is ready. They can push, or run "Gateboard: Pause Guard".',
  }),
  personsCommand: (id: string): Denial => ({
    why: `The command ${id} could act in the person's place.`,
    next: 'Use the board through its tools, such as gateboard_list and gateboard_claim. Ask for a decision with gateboard_hold.',
  }),
  guardsCommand: (name: string): Denial => ({
    why: `${name} sets up or drives the guard itself.`,
    next: 'Ask the person to run it if it is needed.',
  }),
  userSettings: (path: string): Denial => ({
    why: `${path} holds the person's settings for agent hooks.`,
    next: 'Tell the person what to change there.',
  }),
  needsNaming: (path: string, what: string): Denial => ({
    why: `${path} is ${what}, and is open only to a run whose approved scope names that very file.`,
    next: 'Ask for it by calling gateboard_hold with `paths`, or file the change with gateboard_submit.',
  }),
  mainWorktree: (path: string): Denial => ({
    why: `${path} is in the main worktree, and you work in a linked one.`,
    next: 'Change the file at the same place in your own worktree.',
  }),
  otherTree: (what: string, run: GuardedRun): Denial => ({
    why: `${what} is not in the tree of ${run.id}, and the rest of the repository is closed to it.`,
    next: `Work in ${run.elsewhere}: give each file's full path there, and start each command with \`cd\` to it.`,
  }),
  othersWork: (path: string): Denial => ({
    why: `This would discard or overwrite uncommitted work in ${path} that is not this chat's own.`,
    next: 'Leave that work as it is. Change just the lines that you need to, with an edit tool.',
    unlessOwn: true,
  }),
  onlyCopy: (path: string): Denial => ({
    why: `Git ignores ${path}, so it may be the person's only copy, and no review would show this.`,
    next: "Leave it as it is. If it is only a build's output, use the project's own command to clean it. Otherwise tell the person what it needs.",
  }),
  historyInRun: (run: GuardedRun): Denial => ({
    why: `This chat has ${run.id}, and a run does not commit, stash, merge or switch branches.`,
    next: 'Go on without it. The board saves your change, and the person lands it as one commit.',
  }),
  unreviewed: (path: string, item: string): Denial => ({
    why: `This would commit ${path}, which holds the change of ${item}, and the person has not confirmed that yet.`,
    next: 'Commit only other files, by name. Confirm done commits that change.',
  }),
  besideRoot: (path: string): Denial => ({
    why: `${path} is outside the folder that this board governs.`,
    next: 'Leave it as it is, and tell the person what it needs: with gateboard_hold if you have a run.',
  }),
  noRun: (path: string, elsewhere: Situation['runElsewhere']): Denial => ({
    why: `This chat has no run, so it may not change ${path}.`,
    next:
      (elsewhere ? `Another chat is implementing ${elsewhere.item}. ${howToTakeUp(elsewhere.id)} If not: ` : '') +
      'Claim a planned item with gateboard_claim. If there is none for this work, file it with gateboard_submit and wait for the person to approve it.',
  }),
  stopped: (run: string, item: string): Denial => ({
    why: `The person stopped ${run} on ${item}.`,
    next: 'End your turn now: change nothing more, and take no other work. Say that you were stopped, and that the person can go on in a new chat, or in this one after a minute.',
  }),
  suspended: (run: GuardedRun): Denial => ({
    why: `${run.id} is suspended and may write nothing: ${run.suspended}`,
    next: 'Stop and tell the person, who can undo that or stop the run.',
  }),
  outOfScope: (path: string, run: GuardedRun): Denial => ({
    why: `${path} is outside the approved scope of ${run.item} (${listed(run.scope)}).`,
    next: 'If this item needs it, call gateboard_hold with `paths`. If it is other work, file it with gateboard_submit.',
  }),
  testsFirst: (path: string, run: GuardedRun): Denial => ({
    why: `${path} stays closed until a failing test is recorded. Only test files (${listed(run.testGlobs)}) are open.`,
    next: `Write a test that fails, then call gateboard_test for ${run.id}. If no honest test can fail first, call it with skipRed and the reason. If this is a test file, ask with gateboard_hold to have it added to \`tests\` in config.yml.`,
  }),
  readOnly: (what: string, situation: Situation): Denial => ({
    why: `This chat is ${situation.run?.kind === 'verify' ? 'verifying' : 'planning'}, so it may not ${what}.`,
    next: whileReadOnly(situation),
  }),
  othersRun: (run: string): Denial => ({
    why: `${run} belongs to another chat.`,
    next: `${howToTakeUp(run)} Otherwise leave it to that chat, and claim an item of your own.`,
  }),
  otherChat: (tool: string, run: GuardedRun): Denial => ({
    why: `This chat has ${run.id}, and ${tool} would pass its work to a chat that the run's rules do not hold.`,
    next: 'Start a subagent instead, which shares this run. File other work with gateboard_submit.',
  }),
  renameReaches: (symbol: string, { why }: Denial): Denial => ({
    why: `Renaming ${symbol} may change each file that holds that word. ${why}`,
    next: 'Edit the files that you may change one by one. If the others must change too, call gateboard_hold with `paths`.',
  }),
  secondClaim: (run: GuardedRun): Denial => ({
    why: `This chat already has ${run.id} on ${run.item}, and a chat has one run at a time.`,
    next: 'First end it, in a call of its own, with gateboard_report, gateboard_hold or gateboard_release.',
  }),
  twoClaims: (): Denial => ({
    why: 'This command claims more than once, and a chat has one run at a time.',
    next: 'Claim one item.',
  }),
  ownWork: (item: string, named: boolean): Denial => ({
    why: `This chat implemented ${item}, so it may not verify it.`,
    next: `${named ? 'Ask' : 'Give the id of another item, or ask'} the person to start the verification in a new chat.`,
  }),
  brokenConfig: ({ why }: Denial, problem: string): Denial => ({
    why: `${why} Every file counts as protected while the board's settings cannot be read: ${problem}`,
    next: 'Tell the person, who can mend .gateboard/config.yml.',
  }),
  noTarget: (): Denial => ({
    why: 'The guard could not tell which file this edit changes.',
    next: "Call the tool again with the file's full path.",
  }),
  failure: (error: unknown): Denial => ({
    why: `The guard failed while checking this call: ${error instanceof Error ? error.message : String(error)}`,
    next: 'Try it in a simpler form. If that fails too, tell the person.',
  }),
};
