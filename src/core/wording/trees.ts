// Why a run gets no tree of its own.
import { listOf } from '../text';
import type { Wording } from './words';

const INSTALL_INSIDE =
  'Link nothing to the checkout, and install the project inside the tree, as "setup" in .gateboard/config.yml should.';

const IN_CONFIG = '"setup" in .gateboard/config.yml';

export const TREES = {
  linkToCheckout: ({ link }: { link: string }) => ({
    code: 'wrong-code',
    message: `Tests in a tree of its own would run the checkout's code: ${link} is a link to it.`,
    next: INSTALL_INSIDE,
  }),
  modulesFromCheckout: ({ modules }: { modules: readonly string[] }) => ({
    code: 'wrong-code',
    message: `Tests in a tree of its own would run the checkout's code: Python loads ${listOf(modules)} from there.`,
    next: INSTALL_INSIDE,
  }),
  treePreparing: ({ item, lastLine }: { item: string; lastLine: string }) => ({
    code: 'preparing',
    message: `A tree for ${item} is still being prepared. ${lastLine}`.trim(),
    next: 'Call gateboard_claim again, with the same inputs.',
  }),
  poolFull: ({ trees }: { trees: number }) => ({
    code: 'busy',
    message: `All ${trees} trees of the pool are in use.`,
    next: 'Try again when a run or a check has ended.',
  }),
  setupCancelled: () => ({
    code: 'cancelled',
    message: 'The setup was cancelled.',
    next: 'Stop here.',
  }),
  setupFailed: ({ command, output, ending }: { command: string; output: string; ending: string }) => ({
    code: 'setup-failed',
    message: `The tree could not be prepared, since \`${command}\` failed:\n${output.trim() || ending}`,
    next: `Mend the lock file, or set ${IN_CONFIG} to a command that works in a fresh clone.`,
  }),
} satisfies Wording;
