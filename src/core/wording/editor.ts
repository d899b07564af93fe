// What only the editor refuses.
import { plural, sentences, t } from '../language';
import type { Wording } from './words';

export const EDITOR = {
  workspaceWithoutBoard: () => ({
    code: 'no-board',
    message: t('This workspace has no board.'),
    next: t('Run "Gateboard: Set Up Board".'),
  }),
  noQuestions: () => ({
    code: 'none',
    message: t('No agent is waiting for an answer.'),
    next: t('Questions appear under Needs you.'),
  }),
  noBulkProposals: () => ({
    code: 'none',
    message: t('No proposal can be confirmed in bulk.'),
    next: t('Settle each one on its card.'),
  }),
  proposalsUnsettled: ({ refused }: { refused: number }) => ({
    code: 'changed',
    message: plural(refused, '{0} proposal could not be settled.', '{0} proposals could not be settled.'),
    next: t('They are still under Needs you.'),
  }),
  noFolder: () => ({
    code: 'no-folder',
    message: t('No folder is open.'),
    next: t("Open your project's folder first."),
  }),
  noneAccepted: () => ({
    code: 'none',
    message: t('No item is accepted.'),
    next: t('Accept one on the board first.'),
  }),
  noneToStart: () => ({
    code: 'none',
    message: t('No item is accepted or planned.'),
    next: t('Accept one on the board first.'),
  }),
  nothingToRun: ({ inTheWay }: { inTheWay: readonly { id: string; why: string }[] }) => ({
    code: 'none',
    message: sentences(
      t('The queue has nothing that can start.'),
      ...inTheWay.map(({ id, why }) => t('{0}: {1}', id, why)),
    ),
    next: inTheWay.length ? t('Look under Needs you.') : t('Accept an item on the board first.'),
  }),
  noQueueAgent: () => ({
    code: 'none',
    message: t('This editor has no Copilot chat, and no connected agent is on its PATH.'),
    next: t('Install Copilot CLI, Claude Code or Codex, and run "Gateboard: Connect Agent".'),
  }),
  dispatcherLost: () => ({
    code: 'cancelled',
    message: t("The queue's process ended without a word. Unfinished work is kept."),
    next: t('Run the queue again. If it does not start, run "Gateboard: Doctor".'),
  }),
  // English: it answers that chat's agent.
  chatWorkerEnded: ({ item }: { item: string }) => ({
    code: 'cancelled',
    message: `The queue has ended the worker of ${item}, so its chat can claim nothing.`,
    next: 'Stop, and tell the person, who can start the item again from the board.',
  }),
  noWorkerLog: () => ({
    code: 'no-file',
    message: t("That worker's output is no longer kept."),
    next: t("Look at the item's history."),
  }),
  noDiff: ({ file }: { file: string }) => ({
    code: 'no-diff',
    message: t('This clone has no diff of {0}.', file),
    next: t('Look at it in the clone that made it, or in git.'),
  }),
  untrusted: () => ({
    code: 'untrusted',
    message: t('This workspace is not trusted, so the board is read-only.'),
    next: t('Trust the workspace to use it.'),
  }),
  noSuchFile: ({ item, name }: { item: string; name: string }) => ({
    code: 'no-file',
    message: t('{0} has no plain file {1}.', item, name),
    next: t("Create it in the item's folder."),
  }),
  badLink: () => ({
    code: 'bad-link',
    message: t('That link is neither a web address nor a file of this project.'),
    next: t('Open item.md to see it as text.'),
  }),
} satisfies Wording;
