// YAML and front matter that cannot be read.
import type { Wording } from './words';

const ADD_QUOTES =
  'Add quotes around a value that holds ": " or starts with a sign such as @, * or [, and check the indentation.';

export const YAML = {
  conflictInFile: () => ({
    code: 'merge-conflict',
    message: 'This is an unresolved merge conflict.',
    next: 'Keep one side, and remove the markers.',
  }),
  loneReturns: () => ({
    code: 'line-ends',
    message: 'Its lines end with CR alone.',
    next: 'Save it with LF or CRLF line ends.',
  }),
  frontMatterNotYaml: ({ language }: { language: string }) => ({
    code: 'not-yaml',
    message: `Front matter in "${language}" is never read or run.`,
    next: 'Start the file with a plain "---" line, and write YAML below it.',
  }),
  endlessFrontMatter: () => ({
    code: 'bad-yaml',
    message: 'The front matter never ends.',
    next: 'Add a "---" line after it.',
  }),
  textAboveFrontMatter: ({ opening }: { opening: number }) => ({
    code: 'bad-yaml',
    message: `This text stands above the front matter, which starts on line ${opening}, so no field is read.`,
    next: 'Move the text below the second "---" line.',
  }),
  unopenedFrontMatter: () => ({
    code: 'bad-yaml',
    message: 'The front matter has lost its first "---" line, so no field is read.',
    next: 'Make "---" the first line of the file.',
  }),
  keysWithoutRules: ({ name }: { name: string }) => ({
    code: 'bad-yaml',
    message: `"${name}" is read as text, since it is not inside front matter.`,
    next: 'Put a "---" line above the fields, and another below them.',
  }),
  fencedFile: () => ({
    code: 'bad-yaml',
    message: 'The whole file is inside a code block, as a chat shows it.',
    next: 'Remove the fence lines at its start and its end.',
  }),
  invalidYaml: ({ said }: { said: string }) => ({
    code: 'bad-yaml',
    message: `This is not valid YAML: ${said}.`,
    next: ADD_QUOTES,
  }),
  secondYamlDocument: () => ({
    code: 'bad-yaml',
    message: 'A second YAML document starts here.',
    next: 'Remove the "---" line.',
  }),
  notKeyAndValue: () => ({
    code: 'bad-yaml',
    message: 'This is not "key: value".',
    next: 'Put a space after the colon.',
  }),
  keySetTwice: ({ name }: { name: string }) => ({
    code: 'bad-yaml',
    message: `"${name}" is set twice.`,
    next: 'Keep one.',
  }),
  oddSpace: () => ({
    code: 'bad-yaml',
    message: 'The space after the colon is a no-break or wide one, which YAML takes for text.',
    next: 'Type a plain space there.',
  }),
  oddSpaceInMarkdown: () => ({
    code: 'bad-value',
    message: 'A no-break or wide space follows the first sign here, so this is not read as a list entry or a heading.',
    next: 'Type a plain space there.',
  }),
  wideColon: () => ({
    code: 'bad-yaml',
    message: 'The colon after the key is a wide one, which YAML takes for text.',
    next: 'Type a plain colon and a space there.',
  }),
  bareAlias: () => ({
    code: 'bad-yaml',
    message: 'In YAML a bare * is an alias.',
    next: ADD_QUOTES,
  }),
} satisfies Wording;
