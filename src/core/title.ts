import { LIMITS } from './limits';
import { Refusal } from './refusal';

export function checkTitle(title: string): string {
  const line = title.replace(/\s+/g, ' ').trim();
  if (!line) throw new Refusal({ kind: 'emptyTitle' });
  if (line.length > LIMITS.titleCharacters && Array.from(line).length > LIMITS.titleCharacters)
    throw new Refusal({ kind: 'titleTooLong', limit: LIMITS.titleCharacters });
  return line;
}
