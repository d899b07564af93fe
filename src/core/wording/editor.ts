// What only the editor refuses.
import { count } from '../text';
import type { Wording } from './words';

export const EDITOR = {
  workspaceWithoutBoard: () => ({
    code: 'no-board',
    message: 'This workspace has no board.',
    next: 'Run "Gateboard: Set Up Board".',
  }),
  noQuestions: () => ({
    code: 'none',
    message: 'No agent is waiting for an answer.',
    next: 'Questions appear under Needs you.',
  }),
  noBulkProposals: () => ({
    code: 'none',
    message: 'No proposal can be confirmed in bulk.',
    next: 'Settle each one on its card.',
  }),
  proposalsUnsettled: ({ refused }: { refused: number }) => ({
    code: 'changed',
    message: `${count(refused, 'proposal')} could not be settled.`,
    next: 'They are still under Needs you.',
  }),
  noFolder: () => ({
    code: 'no-folder',
    message: 'No folder is open.',
    next: "Open your project's folder first.",
  }),
  noneAccepted: () => ({
    code: 'none',
    message: 'No item is accepted.',
    next: 'Accept one on the board first.',
  }),
  noneToStart: () => ({
    code: 'none',
    message: 'No item is accepted or planned.',
    next: 'Accept one on the board first.',
  }),
  nothingToRun: ({ inTheWay }: { inTheWay: readonly { id: string; why: string }[] }) => ({
    code: 'none',
    message: ['The queue has nothing that can start.', ...inTheWay.map(({ id, why }) => `${id}: ${why}`)].join(' '),
    next: inTheWay.length ? 'Look under Needs you.' : 'Accept an item on the board first.',
  }),
  noQueueAgent: () => ({
    code: 'none',
    message: 'This editor has no Copilot chat, and no connected agent is on its PATH.',
    next: 'Install Copilot CLI, Claude Code or Codex, and run "Gateboard: Connect Agent".',
  }),
  dispatcherLost: () => ({
    code: 'cancelled',
    message: "The queue's process ended without a word. Unfinished work is kept.",
    next: 'Run the queue again. If it does not start, run "Gateboard: Doctor".',
  }),
  chatWorkerEnded: ({ item }: { item: string }) => ({
    code: 'cancelled',
    message: `The queue has ended the worker of ${item}, so its chat can claim nothing.`,
    next: 'Stop, and tell the person, who can start the item again from the board.',
  }),
  noWorkerLog: () => ({
    code: 'no-file',
    message: "That worker's output is no longer kept.",
    next: "Look at the item's history.",
  }),
  noDiff: ({ file }: { file: string }) => ({
    code: 'no-diff',
    message: `This clone has no diff of ${file}.`,
    next: 'Look at it in the clone that made it, or in git.',
  }),
  untrusted: () => ({
    code: 'untrusted',
    message: 'This workspace is not trusted, so the board is read-only.',
    next: 'Trust the workspace to use it.',
  }),
  noSuchFile: ({ item, name }: { item: string; name: string }) => ({
    code: 'no-file',
    message: `${item} has no plain file ${name}.`,
    next: "Create it in the item's folder.",
  }),
  badLink: () => ({
    code: 'bad-link',
    message: 'That link is neither a web address nor a file of this project.',
    next: 'Open item.md to see it as text.',
  }),
  badMessage: ({ said }: { said?: string }) => ({
    code: 'bad-message',
    message: `The board refused that: ${said}.`,
    next: 'Change it, and try again.',
  }),
} satisfies Wording;
