// What git lacks, refuses or is busy with.
import { t } from '../language';
import type { Wording } from './words';

export const GIT = {
  contentLost: () => ({
    code: 'content-lost',
    message: t('This clone does not hold that version of the file.'),
    next: t('Use the clone in which the work was done, or look at its commit.'),
  }),
  pathOutsideRepository: ({ file }: { file: string }) => ({
    code: 'bad-path',
    message: t('"{0}" is not a path inside the repository.', file),
    next: t('Run `gateboard check`.'),
  }),
  gitNotStarted: ({ cwd, said }: { cwd: string; said: string }) => ({
    code: 'no-git',
    message: t('git could not be started in {0} ({1}).', cwd, said),
    next: t('Check that the folder exists and that git is installed and on the PATH.'),
  }),
  gitFailed: ({ command = '', stderr }: { command?: string; stderr: string }) => ({
    code: 'git-failed',
    message: t('git {0} failed: {1}', command, stderr.trim()),
    next: t('Fix what git reports and try again.'),
  }),
  oldGit: ({ version, oldest }: { version: string; oldest: string }) => ({
    code: 'old-git',
    message: t('This is git {0}, and Gateboard needs git {1} or later.', version, oldest),
    next: t('Put git {0} or later on the PATH.', oldest),
  }),
  indexLocked: ({ lock }: { lock: string }) => ({
    code: 'git-busy',
    message: t('Another git command holds the index.'),
    next: t('Wait for it. If none runs, delete {0}.', lock),
  }),
  gitUnfinished: ({ operation }: { operation: string }) => ({
    code: 'git-busy',
    message: t('A {0} is under way.', operation),
    next: t('Finish or abort the {0}, then try again.', operation),
  }),
  unmergedFiles: () => ({
    code: 'git-busy',
    message: t('Some files have unresolved conflicts.'),
    next: t('Resolve them, then try again.'),
  }),
  commitFailed: ({ output }: { output: string }) => ({
    code: 'commit-failed',
    message: t('git did not commit:\n{0}', output),
    next: t('Nothing changed. Fix what it reports, then try again.'),
  }),
} satisfies Wording;
