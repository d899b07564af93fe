import * as z from 'zod';
import { RUN_KINDS } from '../../core/states';

export const idInput = z.string().max(300).describe('Item id, or a unique prefix');
export const runInput = z.string().max(100).describe('Run id from the claim');
export const kindInput = z.enum(RUN_KINDS).optional().describe('Default: implement');
