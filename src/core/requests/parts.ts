import * as z from 'zod';
import { STATUSES } from '../states';

export const name = z.string().min(1).max(1000);
export const status = z.enum(STATUSES);
export const index = z.number().int().min(0);
export const item = { id: name };
/** A decision carries the version of the card that the person saw. */
export const seen = { id: name, version: name };

export function request<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), ...shape });
}
