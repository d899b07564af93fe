// The one way in which git is started.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { userInfo } from 'node:os';
import { Refusal } from '../core/refusal';
import { endWithThisProcess, killProcessTree } from '../proof/process-tree';

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  config?: Record<string, string>;
  /** It outlives a kill of this process, which would otherwise leave git's lock files behind. */
  finishes?: true;
  /** For a git that talks to a remote. It has no terminal, and past either limit it is ended with all that it started. */
  limits?: Limits;
}

interface Limits {
  signal: AbortSignal;
  /** Of its output. */
  bytes: number;
}

export interface GitResult {
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Set inside a git hook or alias, these would aim git at another repository, or change what a path means. */
const REDIRECTING =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|PREFIX|GRAFT_FILE|SHALLOW_FILE|REFLOG_ACTION|\w+_PATHSPECS)$/i;

export function environmentWithoutRepository(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name)));
}

function limit(child: ChildProcessWithoutNullStreams, { signal, bytes }: Limits): void {
  function end(): void {
    killProcessTree(child);
    // A process that has left the tree may hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  let left = bytes;
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (left -= chunk.length) < 0 && end());
  endWithThisProcess(child);
  if (signal.aborted) end();
  signal.addEventListener('abort', end);
  child.once('close', () => signal.removeEventListener('abort', end));
}

/** For commands whose failure is an answer. */
export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const config = Object.entries(options.config ?? {}).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const env = { ...environmentWithoutRepository(), GIT_OPTIONAL_LOCKS: '0', ...options.env };
  return new Promise((resolve, reject) => {
    const child = spawn('git', [...config, ...args], {
      cwd,
      env,
      windowsHide: true,
      detached: Boolean(options.finishes ?? options.limits) && process.platform !== 'win32',
    });
    if (options.limits) limit(child, options.limits);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.on('error', (error) => {
      reject(new Refusal({ kind: 'gitNotStarted', cwd, said: error.message }));
    });
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.on('close', (exitCode) =>
      resolve({ exitCode, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    );
    // When git stops reading early, its exit code tells why.
    child.stdin.on('error', () => {}).end(options.input);
  });
}

export function gitFailure(args: string[], { stderr }: GitResult): Refusal {
  const command = args.find((arg) => !arg.startsWith('-'));
  return new Refusal({ kind: 'gitFailed', command, stderr });
}

export async function gitBytes(cwd: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const result = await tryGit(cwd, args, options);
  if (result.exitCode === 0) return result.stdout;
  throw gitFailure(args, result);
}

/** Git's standard output, without its last line end. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** The records that a command prints under `-z`. */
export async function gitRecords(cwd: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(cwd, args, options)).split('\0').filter(Boolean);
}

/** The output of a command that fails when it has nothing to say. */
export async function gitAnswer(cwd: string, args: string[]): Promise<string | undefined> {
  const { exitCode, stdout } = await tryGit(cwd, args);
  return (exitCode === 0 && stdout.toString().trim()) || undefined;
}

/** The input of a command that reads one request a line. */
export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** Tracked and untracked files that git does not ignore. */
export async function listFiles(folder: string): Promise<string[]> {
  const paths = await gitRecords(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return [...new Set(paths.map((path) => path.replace(/\/$/, '')))].sort();
}

export async function userName(cwd: string): Promise<string> {
  return (await gitAnswer(cwd, ['config', 'user.name'])) ?? userInfo().username;
}
