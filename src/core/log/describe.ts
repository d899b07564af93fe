import { count } from '../text';
import type { Aside, Statement } from './events';

/** What an event did, to follow its actor's name, and the words that came with it. */
export function describeEvent(event: Statement | Aside): { what: string; words?: string } {
  switch (event.type) {
    case 'aside':
      return { what: 'noted something that a later Gateboard shows' };
    case 'created':
      return { what: 'submitted it' };
    case 'moved':
      return { what: `moved it to ${event.data.to}`, words: event.data.note };
    case 'approved':
      return { what: `approved it for ${event.data.contract.scope.join(', ')}` };
    case 'revised':
      return { what: 'asked for a revised plan', words: event.data.note };
    case 'answered':
      return { what: 'answered', words: event.data.reason };
    case 'cancelled':
      return { what: 'cancelled the hold', words: event.data.reason };
    case 'stopped':
      return { what: 'stopped a run' };
    case 'requeued':
      return { what: 'put it back in the queue' };
    case 'settled':
      return { what: 'chose between two decisions' };
    case 'undone':
      return { what: 'took that back' };
    case 'claimed':
      return { what: `claimed it to ${event.data.for}` };
    case 'tested':
      return { what: `ran the tests: ${event.data.outcome === 'void' ? 'no result' : event.data.outcome}` };
    case 'held':
      return { what: `asked ${count(event.data.questions.length, 'question')}`, words: event.data.reason };
    case 'reported':
      return { what: 'reported', words: event.data.summary };
    case 'released':
      return { what: 'gave up', words: event.data.reason };
    case 'withdrawn':
      return { what: 'handed it back to the queue', words: event.data.reason };
    case 'missed':
      return { what: 'ended without claiming it', words: event.data.reason };
  }
}
