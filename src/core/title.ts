import { LIMITS } from './limits';
import { Refusal } from './refusal';
import { oneLine } from './text';

export function checkTitle(title: string): string {
  const line = oneLine(title);
  if (!line) throw new Refusal({ kind: 'emptyTitle' });
  if (line.length > LIMITS.titleCharacters && Array.from(line).length > LIMITS.titleCharacters)
    throw new Refusal({ kind: 'titleTooLong', limit: LIMITS.titleCharacters });
  return line;
}
