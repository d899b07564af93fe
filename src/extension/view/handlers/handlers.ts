import type * as z from 'zod';
import type { LiveBoard } from '../../live-board';

/** One handler for each of these requests. */
export type Handlers<Schemas extends readonly z.ZodType<{ type: string }>[]> = {
  [Request in z.infer<Schemas[number]> as Request['type']]: (live: LiveBoard, request: Request) => unknown;
};
