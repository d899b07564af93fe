// What an import leaves out.
import { t } from '../language';
import { statusLabel } from '../states';
import type { Status } from '../states';
import type { Wording } from './words';

const leftAlone = (): string => t('It is left as it is: carry the change over by hand.');

const mendLine = (): string => t('Mend the line, or export again with `bd export`.');

export const IMPORTS = {
  changedWhileInUse: () => ({
    code: 'changed-on-both',
    message: t('It has changed in the source, and is approved or being worked on here.'),
    next: leftAlone(),
  }),
  movedOnBoth: ({ inSource, onBoard }: { inSource: Status; onBoard: Status }) => ({
    code: 'changed-on-both',
    message:
      inSource === 'accepted'
        ? t('It is now open in the source, and {0} on the board.', statusLabel(onBoard))
        : t('It is now {0} in the source, and {1} on the board.', statusLabel(inSource), statusLabel(onBoard)),
    next: leftAlone(),
  }),
  changedOnBoth: () => ({
    code: 'changed-on-both',
    message: t('It has changed both in the source and on the board.'),
    next: leftAlone(),
  }),
  nothingToImport: ({ title, place, where }: { title: string; place?: string; where: string }) => ({
    code: 'no-source',
    message: t('There is no {0} data in {1}.', title, where),
    next: t("Give the project's folder, or its {0} itself. Links inside a source are never followed.", String(place)),
  }),
  badStatusFile: () => ({
    code: 'bad-status',
    message: t('Its status file is not JSON with a "status".'),
    next: t('Mend the file.'),
  }),
  badPoliciesFile: () => ({
    code: 'bad-json',
    message: t('It is not JSON with "items", so no dependency is read.'),
    next: t('Mend the file.'),
  }),
  noReadme: () => ({
    code: 'no-readme',
    message: t('It has no README.md.'),
    next: t('Restore the file.'),
  }),
  untitledReadme: () => ({
    code: 'no-title',
    message: t('README.md has no title.'),
    next: t('Start it with "# <id> <title>".'),
  }),
  taskWithoutId: () => ({
    code: 'no-id',
    message: t('It has no id in its front matter.'),
    next: t('Add one if it is a task.'),
  }),
  lineNotJson: ({ isMarker }: { isMarker: boolean }) => ({
    code: 'bad-json',
    message: isMarker ? t('The line is a merge conflict marker.') : t('The line is not one JSON object.'),
    next: mendLine(),
  }),
  memoryRow: () => ({
    code: 'memory',
    message: t('It is a memory, not an issue.'),
    next: t('It stays in Beads.'),
  }),
  badRow: ({ said, path }: { said?: string; path?: string }) => ({
    code: 'bad-row',
    message: t('{0} (at "{1}").', String(said), String(path)),
    next: mendLine(),
  }),
  sourceFileMissing: () => ({
    code: 'not-found',
    message: t('The file is missing.'),
    next: t('Restore it.'),
  }),
  sourceNotPlain: () => ({
    code: 'not-plain',
    message: t('This is not a plain file, and links are never followed.'),
    next: t('Put a copy there.'),
  }),
} satisfies Wording;
