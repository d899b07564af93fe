// All that the scheduler knows of an agent.
import type { RunKind } from '../../core/states';

export interface Worker {
  /** How it ended, in words that follow "The worker", such as "exited with code 1". */
  ended: Promise<string>;
  /** Makes `ended` settle soon. */
  end(): void;
  /** When it last gave a sign of life, in milliseconds since 1970. Its calls to the board count without this. */
  lastSignMs(): number;
  lastWords(): string;
}

export interface Launch {
  item: string;
  for: RunKind;
  mark: string;
  prompt: string;
  /** Where it is to work. */
  folder: string;
  /** The file for its output. Its folder is there, and private. */
  log: string;
  /** What commands in that folder need beyond the usual. */
  env: Record<string, string>;
}

export interface Launcher {
  name: string;
  /** Set where a worker's claims carry its mark. Otherwise its run is told by item, kind and time. */
  marks?: boolean;
  /** If this rejects, the scheduler stops, and fails no item. */
  start(launch: Launch): Promise<Worker>;
}
