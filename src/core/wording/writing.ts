// Why an item cannot be written as it was given.
import type { Wording } from './words';

export const WRITING = {} satisfies Wording;
