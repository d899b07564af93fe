import { canonical, sha256 } from '../hash';
import { LOG_FILE } from '../item-files';
import { LIMITS } from '../limits';
import { type Problem, problemAt } from '../problems';
import type { Damage } from '../wording/log';
import { envelopeSchema, eventData, featuresOf, isKnownFeature, sealSchema } from './events';
import type { BoardEvent, LoggedEvent, EventType, Seal } from './events';

const MOST_DAMAGE_LISTED = 20;

export interface Log {
  entries: Map<string, LoggedEvent>;
  damaged: Problem[];
  /** Set when a later Gateboard wrote to this log. */
  newer?: Problem;
}

/** `seal` gets the event's id. */
export function writeLine(event: BoardEvent, seal?: (id: string) => Seal): { id: string; line: string } {
  const must = featuresOf(event);
  // The lowest version that says it all, so that a teammate's older Gateboard reads whatever it safely can.
  const body = must.length ? { v: 2, must, ...event } : { v: 1, ...event };
  const id = sha256(canonical(body));
  return { id, line: canonical({ ...body, seal: seal?.(id) }) };
}

/** Checked on the text, because parsing a deep line is itself the harm. */
export function nestsTooDeep(line: string): boolean {
  let openings = 0;
  for (const sign of '{[') {
    for (let at = line.indexOf(sign); at >= 0; at = line.indexOf(sign, at + 1)) openings++;
  }
  if (openings <= LIMITS.eventNesting) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > LIMITS.eventNesting) return true;
  }
  return false;
}

function readLine(text: string, line: number): LoggedEvent | 'newer' | { damage: Damage } {
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(text)) return { damage: 'marker' };
  if (!text.startsWith('{') || !text.endsWith('}')) return { damage: 'torn' };
  if (text.length > LIMITS.documentBytes) return { damage: 'large' };
  if (nestsTooDeep(text)) return { damage: 'deep' };
  try {
    const body = JSON.parse(text) as Record<string, unknown>;
    const { seal } = body;
    if (seal !== undefined) body.seal = undefined;
    if (body.v === undefined || typeof body.type !== 'string') return { damage: 'other' };
    const known = Object.hasOwn(eventData, body.type);
    const understood =
      body.v === 2 ? Array.isArray(body.must) && body.must.every(isKnownFeature) : body.v === 1 && known;
    if (!understood) return 'newer';
    const type = known ? (body.type as EventType) : 'aside';
    const data = type === 'aside' ? {} : eventData[type].parse(body.data);
    const { parents, at, actor } = envelopeSchema.parse(body);
    const sealed = seal === undefined ? undefined : sealSchema.safeParse(seal).data;
    return {
      type,
      data,
      parents,
      at,
      actor,
      id: sha256(canonical(body)),
      seals: sealed ? [sealed] : [],
      line,
    } as LoggedEvent;
  } catch {
    return { damage: 'invalid' };
  }
}

export function readLog(text: string): Log {
  const log: Log = { entries: new Map(), damaged: [] };
  let line = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    line++;
    const content = text.slice(start, end).trim();
    if (!content) continue;
    const read = readLine(content, line);
    if (read === 'newer') {
      log.newer ??= problemAt(LOG_FILE, line, { kind: 'newerEvent' });
    } else if ('damage' in read) {
      if (log.damaged.length >= MOST_DAMAGE_LISTED) continue;
      log.damaged.push(problemAt(LOG_FILE, line, { kind: 'damagedLine', damage: read.damage }));
    } else {
      const known = log.entries.get(read.id);
      if (known) known.seals.push(...read.seals);
      else log.entries.set(read.id, read);
    }
  }
  return log;
}

/** Ends a torn last line first. */
export function withLines(text: string, lines: readonly string[]): string {
  return `${text}${text && !text.endsWith('\n') ? '\n' : ''}${lines.join('\n')}\n`;
}
