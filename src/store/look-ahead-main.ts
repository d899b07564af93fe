import { workerData } from 'node:worker_threads';
import { lookAt } from './look';
import type { LookAhead } from './look-ahead';

const { items, ids, stamps } = workerData as LookAhead;
const names = ids.split('/');
for (let at = names.length - 1; stamps[at] === 0; at--) stamps[at] = lookAt(items + names[at]).stamp;
