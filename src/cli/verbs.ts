import { TOOLS } from '../operations/agent/tools';
import { check, holds, init } from './board-verbs';
import { connect } from './connect';
import { importVerb } from './import-verb';
import { hook } from './hook-verb';
import { mcp } from './mcp';
import { run } from './run';
import { toolVerb } from './tool-verbs';
import type { Verb } from './verb';

export function allVerbs(): Verb[] {
  return [...TOOLS.map(toolVerb), init, holds, check, importVerb, hook, run, connect, mcp];
}
