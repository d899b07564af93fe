// Finds out why Gateboard does not work here. It changes nothing, but for what the project's tests write, and a tree of the pool.
import path from 'node:path';
import spawn from 'cross-spawn';
import { version } from '../../package.json';
import { plural, sentences, t } from '../core/language';
import { explain } from '../core/refusal';
import { reworded } from '../core/reworded';
import { formatBytes, listOf, paragraphs, preview } from '../core/text';
import type { GuardState } from '../core/views/board';
import { describeProblem } from '../core/wording/problems';
import { hostNamed, HOSTS } from '../hosts';
import type { Host } from '../hosts/host';
import { launcherIn } from '../hosts/launching';
import { type Board, openBoard } from '../store/board';
import { logFile } from '../store/error-log';
import { leasesIn } from '../store/leases';
import { type Place, requirePlace } from '../store/place';
import { requireGit } from '../git/version';
import { boardProblems } from './check';
import { connectedHosts, guardStateOf, isConnected } from './connect/guard-state';
import { trySetup, tryTests } from './trials';
import { trySharing } from './sharing';
import { allSlots } from '../runs/pool/pool';
import { setupCommand } from '../runs/pool/setup';
import { runningJobs } from '../runs/jobs/records';

export interface Check {
  name: string;
  level: 'ok' | 'note' | 'fault';
  text: string;
  cure?: string;
}

export interface Diagnosis {
  version: string;
  checks: Check[];
  log?: string;
}

interface Options {
  runTests: boolean;
  signal: AbortSignal;
  /** The editor knows more of its own Copilot than the files tell. */
  guards?(place: Place): GuardState[];
}

function faultOf(name: string, error: unknown): Check {
  const { message, next } = reworded(explain(error));
  return { name, level: 'fault', text: message, cure: next };
}

function guardsFromFiles(place: Place): GuardState[] {
  return [...(isConnected(place, HOSTS.vscode) ? [guardStateOf(place, HOSTS.vscode)] : []), ...connectedHosts(place)];
}

/** Starts the launcher with a write to the board. It names no host, so this is not taken for a sighting. */
function whyLauncherFails(place: Place, host: Host): string | undefined {
  const { sh, cmd } = launcherIn(host.launcherFolder(place));
  const write = { tool_name: 'Write', tool_input: { file_path: path.join(place.boardDir, 'a-trial-by-doctor') } };
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 'doctor', cwd: place.workDir, ...write });
  const options = { cwd: place.workDir, input, encoding: 'utf8', timeout: 20_000, windowsHide: true } as const;
  const { stdout, stderr, error } =
    process.platform === 'win32' ? spawn.sync(cmd, ['hook'], options) : spawn.sync('/bin/sh', [sh, 'hook'], options);
  return stdout?.includes('"deny"') ? undefined : preview(error?.message ?? stderr, 300) || t('It said nothing.');
}

function guardCheck(place: Place, guard: GuardState): Check {
  const name = t("{0}'s guard", guard.name);
  if (guard.state === 'off')
    return { name, level: 'fault', text: sentences(t('Not guarded.'), guard.why), cure: guard.cure };
  const failure = whyLauncherFails(place, hostNamed(guard.id)!);
  if (failure) {
    const cure = t('Run "Gateboard: Connect Agent" and choose {0}.', guard.name);
    return {
      name,
      level: 'fault',
      text: t('Not guarded. Its hook let a write to the board through: {0}', failure),
      cure,
    };
  }
  if (guard.state === 'guarded')
    return { name, level: 'ok', text: t('Guarded. Its hook last ran at {0}.', guard.seenAt) };
  const cure = t('Have {0} use any tool in this project, in a new chat.', guard.name);
  return { name, level: 'note', text: t('Its hook works, but {0} has not been seen to run it yet.', guard.name), cure };
}

function guardChecks(place: Place, guards: GuardState[]): Check[] {
  if (guards.length > 0) return guards.map((guard) => guardCheck(place, guard));
  const cure = t('Open the board in VS Code for Copilot, or run `gateboard connect` for another agent.');
  return [{ name: t('Guard'), level: 'note', text: t('No agent is connected.'), cure }];
}

function settingsChecks(board: Board): Check[] {
  const name = t('Board');
  const faults = reworded(boardProblems(board)).map((problem): Check => ({
    name,
    level: 'fault',
    text: describeProblem(problem),
    cure: problem.next,
  }));
  return faults.length > 0 ? faults : [{ name, level: 'ok', text: t('{0} can be read.', board.boardDir) }];
}

async function testsCheck(board: Board, { runTests, signal }: Options): Promise<Check> {
  const [name, { config }] = [t('Tests'), board];
  if (board.problem) return { name, level: 'note', text: t('Not run, since the settings cannot be read.') };
  if (!config.test)
    return {
      name,
      level: 'note',
      text: t('There is no test command.'),
      cure: t('Set "test" in .gateboard/config.yml.'),
    };
  if (!runTests) return { name, level: 'note', text: t('Not run: {0}', config.test) };
  // They would overwrite that run's result files, and may fail by design.
  if (runningJobs(board).length > 0 || leasesIn(board, 'live').some((lease) => lease.for === 'implement'))
    return { name, level: 'note', text: t('Not run, since an item is being implemented.') };
  const { ending, outcome, failing, output } = await tryTests(board, config, signal);
  const unknown = failing.filter((test) => !config.knownFailures.includes(test));
  if (ending.kind === 'cancelled') return { name, level: 'note', text: t('Cancelled.') };
  if (unknown.length > 0) {
    const cure = t('Mend them, or list them under "knownFailures" in .gateboard/config.yml.');
    return { name, level: 'fault', text: sentences(outcome, listOf(unknown)), cure };
  }
  if (ending.kind === 'exited' && (ending.exitCode === 0 || failing.length > 0))
    return { name, level: 'ok', text: outcome };
  const cure =
    ending.kind === 'timed-out'
      ? t('Raise "timeLimit" in .gateboard/config.yml.')
      : t('Make `{0}` pass in the board\'s folder, or change "test" in .gateboard/config.yml.', config.test);
  return { name, level: 'fault', text: sentences(outcome, preview(output.slice(-300), 300)), cure };
}

/** `checkoutPasses` says that the same tests pass in the checkout, so a failure here is the tree's. */
async function setupCheck(board: Board, { runTests, signal }: Options, checkoutPasses: boolean): Promise<Check> {
  const name = t('Setup');
  const command = setupCommand(board);
  if (board.problem || !runTests)
    return { name, level: 'note', text: command ? t('Not run: {0}', command) : t('Not run: none is needed.') };
  const trial = await trySetup(board, signal);
  const slots = allSlots(board);
  const size = formatBytes(slots.reduce((sum, { bytes = 0 }) => sum + bytes, 0));
  const pool = plural(slots.length, 'The pool has {0} tree, of {1}.', 'The pool has {0} trees, of {1}.', size);
  const known = trial?.failing.length && trial.failing.every((test) => board.config.knownFailures.includes(test));
  if (checkoutPasses && trial && !known && (trial.ending.kind !== 'exited' || trial.ending.exitCode !== 0)) {
    const cure = t(
      'Commit what they need, install it with "setup" in .gateboard/config.yml, or name ignored files in .worktreeinclude.',
    );
    return {
      name,
      level: 'fault',
      text: sentences(
        t('The tests fail in a clean tree of the last commit.'),
        trial.outcome,
        preview(trial.output.slice(-300), 300),
      ),
      cure,
    };
  }
  return {
    name,
    level: 'ok',
    text: sentences(command ? t('`{0}` prepares a tree.', command) : t('A tree needs no setup.'), pool),
  };
}

async function trialChecks(board: Board, options: Options): Promise<Check[]> {
  const tests = await testsCheck(board, options).catch((error) => faultOf(t('Tests'), error));
  const setup = await setupCheck(board, options, tests.level === 'ok').catch((error) => faultOf(t('Setup'), error));
  return [tests, setup];
}

async function sharingChecks(board: Board): Promise<Check[]> {
  if (!board.config.share) return [];
  const name = t('Shared claims');
  try {
    return [{ name, level: 'ok', text: await trySharing(board) }];
  } catch (error) {
    return [faultOf(name, error)];
  }
}

export async function diagnose(folder: string, options: Options): Promise<Diagnosis> {
  const git = await requireGit(folder).then(
    (found): Check => ({ name: 'git', level: 'ok', text: t('Version {0}.', found) }),
    (error: unknown) => faultOf('git', error),
  );
  let board: Board;
  try {
    board = openBoard(requirePlace(folder));
  } catch (error) {
    return { version, checks: [git, faultOf(t('Board'), error)] };
  }
  const guards = guardChecks(board, (options.guards ?? guardsFromFiles)(board));
  const sharing = await sharingChecks(board);
  const trials = git.level === 'ok' ? await trialChecks(board, options) : [];
  return { version, checks: [git, ...settingsChecks(board), ...guards, ...sharing, ...trials], log: logFile(board) };
}

export function diagnosisText({ version: own, checks, log }: Diagnosis): string {
  const lines = checks.map(({ name, level, text, cure }) => {
    return `${level.padEnd(6)}${t('{0}: {1}', name, text)}${cure ? `\n      ${t('Cure: {0}', cure)}` : ''}`;
  });
  const system = `Gateboard ${own}, Node ${process.versions.node}, ${process.platform}`;
  return paragraphs(system, lines.join('\n'), log && t('The log is {0}', log));
}
