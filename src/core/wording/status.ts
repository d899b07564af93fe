import { agentOr } from '../language';
import { type Status, statusLabel } from '../states';

/** An agent knows a status by its key, and the person by the name of its lane. */
export function statusName(status: Status): string {
  return agentOr(status, statusLabel(status));
}
