import type { ItemType } from '../ids';
import { ITEM_FILE } from '../item-files';
import { PRIORITIES } from '../priorities';
import type { Priority } from '../priorities';
import { problemIn } from '../problems';
import type { Problem } from '../problems';
import { STATUSES } from '../states';
import type { Status } from '../states';
import { preview } from '../text';
import { checkTitle } from '../title';
import { splitFrontMatter, valueEnd } from './front-matter';
import { ITEM_KEYS, unreadKeys } from './keys';
import { lostToOddSpace } from './odd-spaces';
import { acceptanceOf } from './plan';
import { keyOf } from './yaml';
import type { Fields } from './yaml';

export interface ItemFile {
  title: string;
  type: ItemType;
  /** The mirror of the log's status. */
  status?: Status;
  priority?: Priority;
  labels: string[];
  dependsOn: string[];
  rank?: string;
  /** The item whose run came across this one. */
  foundIn?: string;
  /** Where an import took it from, as `<tool>:<old id>`. */
  imported?: string;
  body: string;
  /** Values that were passed over. */
  warnings: Problem[];
  /** What was meant to be read and is not, such as a misspelt key. */
  slips: Problem[];
}

function titleOf(fields: Fields, body: string, id: string): string {
  const typed = fields.text('title') ?? '';
  const cut = fields.source.includes('#') ? fields.field('title')?.value?.range[1] : undefined;
  const whole = typed + (cut === undefined ? '' : fields.source.slice(cut, valueEnd(fields, 'title')));
  if (whole.trim()) return checkTitle(whole);
  const heading = /^#{1,6}[ \t]+(\S.*)/m.exec(body)?.[1]?.replace(/\s#+\s*$/, '');
  return preview(heading ?? /\S.*/.exec(body)?.[0] ?? id, 200);
}

/** A merge of two moves conflicts on the mirror alone. The log has both, so either side will do. */
export function withoutMirrorConflict(text: string): string {
  if (!text.includes('<<<<<<<')) return text;
  const side = String.raw`(?:status:.*\r?\n)?`;
  const conflict = String.raw`^<{7}.*\r?\n(${side})(?:\|{7}.*\r?\n${side})?={7}\r?\n${side}>{7}.*\r?\n`;
  return text.replace(new RegExp(conflict, 'im'), '$1');
}

export function readItemFile(text: string, id: string): ItemFile {
  const frontMatter = splitFrontMatter(text);
  const { fields, body } = frontMatter;
  const warnings: Problem[] = [];
  function oneOf<Value extends string>(name: string, values: readonly Value[]): Value | undefined {
    const typed = fields.text(name);
    const value = typed ? values.find((known) => keyOf(known) === keyOf(typed)) : undefined;
    if (typed && !value) {
      const refusal = fields.refusalAt(name, { kind: 'unknownValue', name, typed, values });
      warnings.push(problemIn(ITEM_FILE, refusal));
    }
    return value;
  }
  return {
    title: titleOf(fields, body, id),
    type: /^bug-/i.test(id) || fields.text('type')?.toLowerCase() === 'bug' ? 'bug' : 'requirement',
    status: oneOf('status', STATUSES),
    priority: oneOf('priority', PRIORITIES),
    labels: [...new Set(fields.list('labels'))],
    dependsOn: [...new Set(fields.list('dependsOn'))],
    rank: fields.text('rank'),
    foundIn: fields.text('foundIn'),
    imported: fields.text('imported'),
    // The blank line after the front matter is layout.
    body: body.replace(/^\r?\n/, ''),
    warnings,
    slips: [...unreadKeys(frontMatter, ITEM_KEYS), ...lostToOddSpace(text, body, (body) => acceptanceOf(body, ''))].map(
      (refusal) => problemIn(ITEM_FILE, refusal),
    ),
  };
}
