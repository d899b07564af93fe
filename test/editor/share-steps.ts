// Shared claims, as the person meets them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import type { TestContext } from 'node:test';
import { takeOverClaim } from '../../src/operations/person/sharing';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import { Clone, Remote } from '../sharing/team';
import type { Project } from '../support/project';
import type { BoardPage } from './board-page';

/** `project` is open in `window`, with no live run and sharing off. Its one remote is `origin`, a bare repository. */
export async function shareSteps(t: TestContext, window: EditorWindow, board: BoardPage, project: Project) {
  const remote = new Remote(project.git('remote', 'get-url', 'origin'));
  const ours = new Clone(project.root);
  const bea = remote.cloneFor('Bea');
  const { id } = await ours.call('submit', { title: 'Wanted by two' });
  await board.drag(id, 'accepted');
  await board.card(id, 'accepted').waitFor();

  await window.step(t, 'one command turns sharing on, after saying what is pushed and where', async () => {
    await window.command('Gateboard: Share Claims');
    await window.dialog.waitFor();
    await window.screenshot('share dialog');
    assert.equal(project.board.config.share, '');
    const said = await window.pressInDialog('Share Claims');
    assert.ok(said.includes(`refs/gateboard/claims, to ${remote.root}`), said);
    await window.notified('Claims are shared through origin.');
    assert.equal(project.board.config.share, 'origin');
  });

  await window.step(t, "a card shows a teammate's claim, which the person takes over and loses again", async () => {
    const holders = () => remote.holders().filter((line) => line.startsWith(id));
    fs.cpSync(project.path('.gateboard'), bea.path('.gateboard'), { recursive: true });
    assert.equal((await bea.call('claim', { id, for: 'plan' })).claim.state, 'ours');
    assert.equal((await ours.call('claim', { id, for: 'plan' })).code, 'claimed');
    await board.card(id).getByText('Bea · <1 min').waitFor();
    await window.screenshot('share card');
    await board.open(id, 'Details');
    await window.screenshot('share panel');
    await board.press('Take over…');
    assert.match(await window.pressInDialog('Take Over'), /"Bea" has held the claim to plan/);
    await board.panel.getByText('This clone has held the claim').waitFor();
    assert.deepEqual(holders(), [`${id} ${project.git('config', 'user.name')}`]);

    await bea.refresh();
    await takeOverClaim(bea.board, bea.person, { id, claim: (await bea.claimOn(id))!.id });
    await ours.refresh();
    await board.back();
    await board.needsYou.getByText('"Bea" took over the claim').waitFor();
    await window.screenshot('share taken');
    await board.needsYou.getByRole('button', { name: 'Let go' }).click();
    await board.card(id).getByText('Bea · ').waitFor();
    await until('the claim to be let go', async () => (await ours.claimOn(id))?.state === 'theirs');
    assert.deepEqual(holders(), [`${id} Bea`]);
  });
}
