// Why a run gets no tree of its own.
import { agentOr, sentences, t } from '../language';
import { listOf } from '../text';
import type { Wording } from './words';

const installInside = (): string =>
  t(
    'Link nothing to the checkout, and install the project inside the tree, as "setup" in .gateboard/config.yml should.',
  );

export const TREES = {
  linkToCheckout: ({ link }: { link: string }) => ({
    code: 'wrong-code',
    message: t("Tests in a tree of its own would run the checkout's code: {0} is a link to it.", link),
    next: installInside(),
  }),
  modulesFromCheckout: ({ modules }: { modules: readonly string[] }) => ({
    code: 'wrong-code',
    message: t(
      "Tests in a tree of its own would run the checkout's code: Python loads {0} from there.",
      listOf(modules),
    ),
    next: installInside(),
  }),
  treePreparing: ({ item, lastLine }: { item: string; lastLine: string }) => ({
    code: 'preparing',
    message: sentences(t('A tree for {0} is still being prepared.', item), lastLine.trimEnd()),
    next: agentOr('Call gateboard_claim again, with the same inputs.', t('Try again in a moment.')),
  }),
  poolFull: ({ trees }: { trees: number }) => ({
    code: 'busy',
    message: t('All {0} trees of the pool are in use.', trees),
    next: t('Try again when a run or a check has ended.'),
  }),
  setupCancelled: () => ({
    code: 'cancelled',
    message: t('The setup was cancelled.'),
    next: agentOr('Stop here.', t('Try again.')),
  }),
  setupFailed: ({ command, output, ending }: { command: string; output: string; ending: string }) => ({
    code: 'setup-failed',
    message: t('The tree could not be prepared, since `{0}` failed:\n{1}', command, output.trim() || ending),
    next: t('Mend the lock file, or set "setup" in .gateboard/config.yml to a command that works in a fresh clone.'),
  }),
} satisfies Wording;
