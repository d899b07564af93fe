import type { CliVerb } from '../core/verbs';
import { TOOLS } from '../operations/agent/tools';
import { check, holds, init } from './board-verbs';
import { connect } from './connect';
import { doctor } from './doctor';
import { importVerb } from './import-verb';
import { hook } from './hook-verb';
import { mcp } from './mcp';
import { review } from './review';
import { run } from './run';
import { toolVerb } from './tool-verbs';
import type { Verb } from './verb';

const OWN: { [Name in CliVerb]: Verb<Name> } = {
  init,
  holds,
  check,
  review,
  doctor,
  import: importVerb,
  hook,
  run,
  connect,
  mcp,
};

export function allVerbs(): Verb[] {
  return [...TOOLS.map(toolVerb), ...Object.values(OWN)];
}
