// YAML and front matter that cannot be read.
import { t } from '../language';
import type { Wording } from './words';

const addQuotes = (): string =>
  t('Add quotes around a value that holds ": " or starts with a sign such as @, * or [, and check the indentation.');

export const YAML = {
  conflictInFile: () => ({
    code: 'merge-conflict',
    message: t('This is an unresolved merge conflict.'),
    next: t('Keep one side, and remove the markers.'),
  }),
  loneReturns: () => ({
    code: 'line-ends',
    message: t('Its lines end with CR alone.'),
    next: t('Save it with LF or CRLF line ends.'),
  }),
  frontMatterNotYaml: ({ language }: { language: string }) => ({
    code: 'not-yaml',
    message: t('Front matter in "{0}" is never read or run.', language),
    next: t('Start the file with a plain "---" line, and write YAML below it.'),
  }),
  endlessFrontMatter: () => ({
    code: 'bad-yaml',
    message: t('The front matter never ends.'),
    next: t('Add a "---" line after it.'),
  }),
  textAboveFrontMatter: ({ opening }: { opening: number }) => ({
    code: 'bad-yaml',
    message: t('This text stands above the front matter, which starts on line {0}, so no field is read.', opening),
    next: t('Move the text below the second "---" line.'),
  }),
  unopenedFrontMatter: () => ({
    code: 'bad-yaml',
    message: t('The front matter has lost its first "---" line, so no field is read.'),
    next: t('Make "---" the first line of the file.'),
  }),
  keysWithoutRules: ({ name }: { name: string }) => ({
    code: 'bad-yaml',
    message: t('"{0}" is read as text, since it is not inside front matter.', name),
    next: t('Put a "---" line above the fields, and another below them.'),
  }),
  fencedFile: () => ({
    code: 'bad-yaml',
    message: t('The whole file is inside a code block, as a chat shows it.'),
    next: t('Remove the fence lines at its start and its end.'),
  }),
  invalidYaml: ({ said }: { said: string }) => ({
    code: 'bad-yaml',
    message: t('This is not valid YAML: {0}.', said),
    next: addQuotes(),
  }),
  secondYamlDocument: () => ({
    code: 'bad-yaml',
    message: t('A second YAML document starts here.'),
    next: t('Remove the "---" line.'),
  }),
  notKeyAndValue: () => ({
    code: 'bad-yaml',
    message: t('This is not "key: value".'),
    next: t('Put a space after the colon.'),
  }),
  keySetTwice: ({ name }: { name: string }) => ({
    code: 'bad-yaml',
    message: t('"{0}" is set twice.', name),
    next: t('Keep one.'),
  }),
  oddSpace: () => ({
    code: 'bad-yaml',
    message: t('The space after the colon is a no-break or wide one, which YAML takes for text.'),
    next: t('Type a plain space there.'),
  }),
  oddSpaceInMarkdown: () => ({
    code: 'bad-value',
    message: t(
      'A no-break or wide space follows the first sign here, so this is not read as a list entry or a heading.',
    ),
    next: t('Type a plain space there.'),
  }),
  wideColon: () => ({
    code: 'bad-yaml',
    message: t('The colon after the key is a wide one, which YAML takes for text.'),
    next: t('Type a plain colon and a space there.'),
  }),
  bareAlias: () => ({
    code: 'bad-yaml',
    message: t('In YAML a bare * is an alias.'),
    next: addQuotes(),
  }),
} satisfies Wording;
