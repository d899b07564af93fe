import assert from 'node:assert/strict';
import test from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { leasesIn } from '../../src/store/leases';
import { CLI } from '../support/project';
import { rounds } from '../support/soak';
import { REF, remoteWith } from './team';

const ROUNDS = rounds(1, 20);
/** Sixteen servers share one machine here, and the client would give each a minute. */
const PATIENT = { timeout: 300_000 };

test(`16 clones race for 10 items, in ${ROUNDS} of 20 rounds`, async (t) => {
  const { remote, ids } = await remoteWith(10);
  const branches = remote.refs();
  const racers = await Promise.all(
    Array.from({ length: 16 }, async (_, number) => {
      const name = `racer${number}`;
      const clone = remote.cloneFor(name);
      const client = new Client({ name, version: '1' });
      t.after(() => client.close());
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd: clone.root }),
        PATIENT,
      );
      const call = async (verb: string, input = {}): Promise<string> =>
        (await client.callTool({ name: `gateboard_${verb}`, arguments: input }, undefined, PATIENT)).content[0].text;
      return { name, clone, call, runs: () => leasesIn(clone.board, 'live') };
    }),
  );

  let retries = 0;
  /** On a machine so slow that a race outlasts a call, an agent is told to try again. */
  async function claim({ call }: (typeof racers)[number]) {
    for (; ; retries++) {
      const reply = await call('claim');
      if (!reply.startsWith('Refused (busy): Other clones keep changing')) return reply;
    }
  }

  for (let round = 1; round <= ROUNDS; round++) {
    const replies = await Promise.all(racers.map(claim));
    const won = racers.flatMap(({ name, runs }) => runs().map(({ item }) => `${item} ${name}`)).sort();
    assert.deepEqual(
      replies.filter((reply) => /unshared/.test(reply) || !/^(RUN-|Refused \(empty\).*Other clones hold)/.test(reply)),
      [],
    );
    assert.deepEqual(
      won.map((line) => line.split(' ')[0]),
      ids.toSorted(),
      `round ${round}`,
    );
    assert.deepEqual(remote.holders(), won);
    assert.deepEqual(
      remote.refs().filter((line) => !line.startsWith(`${REF} `)),
      branches,
    );
    if (round === ROUNDS) break;

    // Letting go is a race too.
    await Promise.all(
      racers.flatMap(({ call, runs }) => runs().map(({ run }) => call('release', { run, reason: 'Next round' }))),
    );
    // An open board sends what a release could not.
    for (const { clone } of remote.claims().length ? racers : []) await clone.refresh();
    assert.deepEqual(remote.holders(), []);
    for (const { clone } of racers) clone.git('checkout', '-q', '--', '.');
  }
  t.diagnostic(`${retries} claims were told to try again`);
  assert.equal(remote.git('rev-list', '--count', REF), '1');
});
