// A board, an item or a file of theirs that is missing or cannot be used.
import { listOf, preview } from '../text';
import type { Wording } from './words';

export const BOARD = {
  notPlainFile: () => ({
    code: 'not-plain',
    message: 'This is not a plain file, and links inside the board are never followed.',
    next: 'Replace it with a real file.',
  }),
  notPlainFolder: ({ name }: { name: string }) => ({
    code: 'not-plain',
    message: `"${name}" is not a plain folder, and links inside the board are never followed.`,
    next: 'Replace it with a real folder.',
  }),
  newerBoard: ({ format }: { format: number }) => ({
    code: 'newer-format',
    message: `This board has format ${format}, so it is read-only here.`,
    next: 'Update Gateboard.',
  }),
  emptyTitle: () => ({
    code: 'no-title',
    message: 'The title is empty.',
    next: 'Say in one line what is wanted.',
  }),
  notUtf8: () => ({
    code: 'not-utf8',
    message: 'The file is not UTF-8 text.',
    next: 'Save it with the encoding UTF-8.',
  }),
  ambiguousId: ({ typed, matches }: { typed: string; matches: readonly string[] }) => ({
    code: 'ambiguous-id',
    message: `"${typed}" could be ${listOf(matches)}.`,
    next: 'Give more of the id.',
  }),
  noSuchItem: ({ typed }: { typed: string }) => ({
    code: 'not-found',
    message: `There is no item "${preview(typed, 60)}".`,
    next: 'Find its id with gateboard_list.',
  }),
  noItemFile: () => ({
    code: 'no-item-file',
    message: 'The file is missing.',
    next: 'Restore it from git, or delete the folder.',
  }),
  locked: () => ({
    code: 'locked',
    message: 'Another Gateboard process has been writing for too long.',
    next: 'Try again in a moment.',
  }),
  badKey: () => ({
    code: 'bad-key',
    message: 'This is not "ed25519 <key> <name>".',
    next: 'Restore it from git, or delete it.',
  }),
  unknownFeature: ({ feature }: { feature: string }) => ({
    code: 'newer-format',
    message: `This board needs "${feature}", so it is read-only here.`,
    next: 'Update Gateboard.',
  }),
  itemExists: () => ({
    code: 'exists',
    message: 'The item already exists.',
    next: 'Stop here and tell the person.',
  }),
  boardExists: ({ config }: { config: string }) => ({
    code: 'exists',
    message: 'This folder already has a board.',
    next: `To change its settings, edit ${config}.`,
  }),
  folderOutsideGit: () => ({
    code: 'no-git',
    message: 'This folder is not in a git repository.',
    next: 'Run `git init` here first.',
  }),
  boardOutsideGit: () => ({
    code: 'no-git',
    message: 'This board is not in a git repository.',
    next: 'Run `git init` in its folder.',
  }),
  noBoard: () => ({
    code: 'no-board',
    message: 'There is no board in this folder or above it.',
    next: 'Run "Gateboard: Set Up Board" in VS Code, or `gateboard init` at the project\'s root.',
  }),
} satisfies Wording;
