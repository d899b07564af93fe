// Why a comment on a line, or a reply to one, is refused.
import type { Wording } from './words';

export const COMMENTS = {} satisfies Wording;
