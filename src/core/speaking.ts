// One process may speak to the person and to agents at once, so the language follows the work and not the process.
import { AsyncLocalStorage } from 'node:async_hooks';
import { type Bundle, takeWordsFrom } from './language';

const listener = new AsyncLocalStorage<Bundle | undefined>();
takeWordsFrom(listener);

/** All that `work` words is for the person, also after it has waited. What runs under a lock is English all the same. */
export function speaking<Result>(bundle: Bundle, work: () => Result): Result {
  return listener.run(bundle, work);
}
