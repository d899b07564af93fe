import { TOOLS } from '../operations/agent/tools';
import { check, holds, init } from './board-verbs';
import { importVerb } from './import-verb';
import { hook } from './hook-verb';
import { toolVerb } from './tool-verbs';
import type { Verb } from './verb';

export function allVerbs(): Verb[] {
  return [...TOOLS.map(toolVerb), init, holds, check, importVerb, hook];
}
