// A board, an item or a file of theirs that is missing or cannot be used.
import { agentOr, t } from '../language';
import { listOf, preview } from '../text';
import type { Wording } from './words';

export const BOARD = {
  notPlainFile: () => ({
    code: 'not-plain',
    message: t('This is not a plain file, and links inside the board are never followed.'),
    next: t('Replace it with a real file.'),
  }),
  notPlainFolder: ({ name }: { name: string }) => ({
    code: 'not-plain',
    message: t('"{0}" is not a plain folder, and links inside the board are never followed.', name),
    next: t('Replace it with a real folder.'),
  }),
  newerBoard: ({ format }: { format: number }) => ({
    code: 'newer-format',
    message: t('This board has format {0}, so it is read-only here.', format),
    next: t('Update Gateboard.'),
  }),
  emptyTitle: () => ({
    code: 'no-title',
    message: t('The title is empty.'),
    next: t('Say in one line what is wanted.'),
  }),
  notUtf8: () => ({
    code: 'not-utf8',
    message: t('The file is not UTF-8 text.'),
    next: t('Save it with the encoding UTF-8.'),
  }),
  ambiguousId: ({ typed, matches }: { typed: string; matches: readonly string[] }) => ({
    code: 'ambiguous-id',
    message: t('"{0}" could be {1}.', typed, listOf(matches)),
    next: t('Give more of the id.'),
  }),
  noSuchItem: ({ typed }: { typed: string }) => ({
    code: 'not-found',
    message: t('There is no item "{0}".', preview(typed, 60)),
    next: agentOr('Find its id with gateboard_list.', t('Search the board for its id.')),
  }),
  noItemFile: () => ({
    code: 'no-item-file',
    message: t('The file is missing.'),
    next: t('Restore it from git, or delete the folder.'),
  }),
  locked: () => ({
    code: 'locked',
    message: t('Another Gateboard process has been writing for too long.'),
    next: t('Try again in a moment.'),
  }),
  badKey: () => ({
    code: 'bad-key',
    message: t('This is not "ed25519 <key> <name>".'),
    next: t('Restore it from git, or delete it.'),
  }),
  unknownFeature: ({ feature }: { feature: string }) => ({
    code: 'newer-format',
    message: t('This board needs "{0}", so it is read-only here.', feature),
    next: t('Update Gateboard.'),
  }),
  itemExists: () => ({
    code: 'exists',
    message: t('The item already exists.'),
    next: agentOr('Stop here and tell the person.', t('Try again.')),
  }),
  boardExists: ({ config }: { config: string }) => ({
    code: 'exists',
    message: t('This folder already has a board.'),
    next: t('To change its settings, edit {0}.', config),
  }),
  folderOutsideGit: () => ({
    code: 'no-git',
    message: t('This folder is not in a git repository.'),
    next: t('Run `git init` here first.'),
  }),
  boardOutsideGit: () => ({
    code: 'no-git',
    message: t('This board is not in a git repository.'),
    next: t('Run `git init` in its folder.'),
  }),
  noBoard: () => ({
    code: 'no-board',
    message: t('There is no board in this folder or above it.'),
    next: agentOr(
      'Run "Gateboard: Set Up Board" in VS Code, or `gateboard init` at the project\'s root.',
      t('Run "Gateboard: Set Up Board".'),
    ),
  }),
} satisfies Wording;
