import type { GuardState } from '../../core/views/board';
import { HOSTS } from '../../hosts';
import { CONNECTABLE, type ConnectableId } from '../../hosts/host';
import { isOnPath } from '../../proof/project';
import type { Place } from '../../store/place';
import { guardStateOf, isConnected } from './guard-state';

export interface QueueAgent {
  id: ConnectableId;
  name: string;
  /** Its program and arguments, with `{prompt}`. */
  command: readonly string[];
  guard: GuardState;
}

/** The agents that can work the queue with nobody there: connected, and installed. */
export function queueAgents(place: Place): QueueAgent[] {
  return CONNECTABLE.flatMap((id) => {
    const host = HOSTS[id];
    if (!isConnected(place, host) || !isOnPath(host.unattended[0])) return [];
    return { id, name: host.name, command: host.unattended, guard: guardStateOf(place, host) };
  });
}
