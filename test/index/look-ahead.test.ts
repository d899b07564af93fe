import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { lookAt } from '../../src/store/look';
import { LEAST_FOR_A_THREAD } from '../../src/store/look-ahead';
import { CLI } from '../support/project';
import { SETTLING_MS, filled } from './boards';

test('a board that two threads look at', async (t) => {
  const { project, ids } = await filled(LEAST_FOR_A_THREAD);
  await sleep(SETTLING_MS);

  await t.test('the second stamps items from the end, until it meets the first', async () => {
    const items = project.path('.gateboard/items') + path.sep;
    const stamps = new Float64Array(new SharedArrayBuffer(4 * 8));
    stamps[1] = -1;
    const workerData = { items, ids: ids.slice(0, 4).join('/'), stamps };
    await once(new Worker(path.join(path.dirname(CLI), 'look-ahead.cjs'), { workerData, execArgv: [] }), 'exit');
    assert.deepEqual([...stamps], [0, -1, lookAt(items + ids[2]).stamp, lookAt(items + ids[3]).stamp]);
    assert.ok(stamps[2] && stamps[2] !== stamps[3]);
  });

  await t.test('no edit is missed, whichever thread gets to it', async () => {
    assert.equal(project.ok('list', '--query', 'item').total, ids.length);
    const edited = ids.filter((_, at) => at % 100 === 0 || at === ids.length - 1);
    for (const id of edited) {
      const file = project.path(project.itemFile(id));
      const { atime, mtime } = fs.statSync(file);
      project.edit(project.itemFile(id), 'Item', 'Mine');
      fs.utimesSync(file, atime, mtime);
    }
    await sleep(SETTLING_MS);
    const { items } = project.ok('list', '--query', 'mine');
    assert.deepEqual(items.map(({ id }) => id).sort(), edited);
  });
});
