// What an import leaves out.
import type { Status } from '../states';
import type { Wording } from './words';

const LEFT_ALONE = 'It is left as it is: carry the change over by hand.';

const MEND_LINE = 'Mend the line, or export again with `bd export`.';

export const IMPORTS = {
  changedWhileInUse: () => ({
    code: 'changed-on-both',
    message: 'It has changed in the source, and is approved or being worked on here.',
    next: LEFT_ALONE,
  }),
  movedOnBoth: ({ inSource, onBoard }: { inSource: Status; onBoard: Status }) => ({
    code: 'changed-on-both',
    message: `It is now ${inSource === 'accepted' ? 'open' : inSource} in the source, and ${onBoard} on the board.`,
    next: LEFT_ALONE,
  }),
  changedOnBoth: () => ({
    code: 'changed-on-both',
    message: 'It has changed both in the source and on the board.',
    next: LEFT_ALONE,
  }),
  nothingToImport: ({ title, place, where }: { title: string; place?: string; where: string }) => ({
    code: 'no-source',
    message: `There is no ${title} data in ${where}.`,
    next: `Give the project's folder, or its ${place} itself. Links inside a source are never followed.`,
  }),
  badStatusFile: () => ({
    code: 'bad-status',
    message: 'Its status file is not JSON with a "status".',
    next: 'Mend the file.',
  }),
  badPoliciesFile: () => ({
    code: 'bad-json',
    message: 'It is not JSON with "items", so no dependency is read.',
    next: 'Mend the file.',
  }),
  noReadme: () => ({
    code: 'no-readme',
    message: 'It has no README.md.',
    next: 'Restore the file.',
  }),
  untitledReadme: () => ({
    code: 'no-title',
    message: 'README.md has no title.',
    next: 'Start it with "# <id> <title>".',
  }),
  taskWithoutId: () => ({
    code: 'no-id',
    message: 'It has no id in its front matter.',
    next: 'Add one if it is a task.',
  }),
  lineNotJson: ({ isMarker }: { isMarker: boolean }) => ({
    code: 'bad-json',
    message: isMarker ? 'The line is a merge conflict marker.' : 'The line is not one JSON object.',
    next: MEND_LINE,
  }),
  memoryRow: () => ({
    code: 'memory',
    message: 'It is a memory, not an issue.',
    next: 'It stays in Beads.',
  }),
  badRow: ({ said, path }: { said?: string; path?: string }) => ({
    code: 'bad-row',
    message: `${said} (at "${path}").`,
    next: MEND_LINE,
  }),
  sourceFileMissing: () => ({
    code: 'not-found',
    message: 'The file is missing.',
    next: 'Restore it.',
  }),
  sourceNotPlain: () => ({
    code: 'not-plain',
    message: 'This is not a plain file, and links are never followed.',
    next: 'Put a copy there.',
  }),
} satisfies Wording;
