// What git lacks, refuses or is busy with.
import type { Wording } from './words';

export const GIT = {
  contentLost: () => ({
    code: 'content-lost',
    message: 'This clone does not hold that version of the file.',
    next: 'Use the clone in which the work was done, or look at its commit.',
  }),
  pathOutsideRepository: ({ file }: { file: string }) => ({
    code: 'bad-path',
    message: `"${file}" is not a path inside the repository.`,
    next: 'Run `gateboard check`.',
  }),
  gitNotStarted: ({ cwd, said }: { cwd: string; said: string }) => ({
    code: 'no-git',
    message: `git could not be started in ${cwd} (${said}).`,
    next: 'Check that the folder exists and that git is installed and on the PATH.',
  }),
  gitFailed: ({ command, stderr }: { command?: string; stderr: string }) => ({
    code: 'git-failed',
    message: `git ${command} failed: ${stderr.trim()}`,
    next: 'Fix what git reports and try again.',
  }),
  oldGit: ({ version, oldest }: { version: string; oldest: string }) => ({
    code: 'old-git',
    message: `This is git ${version}, and Gateboard needs git ${oldest} or later.`,
    next: `Put git ${oldest} or later on the PATH.`,
  }),
  indexLocked: ({ lock }: { lock: string }) => ({
    code: 'git-busy',
    message: 'Another git command holds the index.',
    next: `Wait for it. If none runs, delete ${lock}.`,
  }),
  gitUnfinished: ({ operation }: { operation: string }) => ({
    code: 'git-busy',
    message: `A ${operation} is under way.`,
    next: `Finish or abort the ${operation}, then try again.`,
  }),
  unmergedFiles: () => ({
    code: 'git-busy',
    message: 'Some files have unresolved conflicts.',
    next: 'Resolve them, then try again.',
  }),
  commitFailed: ({ output }: { output: string }) => ({
    code: 'commit-failed',
    message: `git did not commit:\n${output}`,
    next: 'Nothing changed. Fix what it reports, then try again.',
  }),
} satisfies Wording;
