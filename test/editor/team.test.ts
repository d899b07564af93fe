// One person's agent reports, and a second person, with another key in another clone, proves it again and confirms.
import assert from 'node:assert/strict';
import test from 'node:test';
import { readPeople } from '../../src/store/people';
import { branchOf, Host } from '../changes/team';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import { COUNT_CODE, COUNT_TEST, Project } from '../support/project';
import { seriousViolations } from './axe';
import { BoardPage } from './board-page';
import { branchSteps } from './branch-steps';
import { addToCart, createFile, onRun, saw } from './calls';
import { checkSteps } from './check-steps';
import { shareSteps } from './share-steps';

/** The project tries no mutants, which leaves that question open. */
const NOTHING_FOUND = 'Nothing found, with 1 question left open';

const shoot = (window: EditorWindow, name: string) =>
  window.screenshot(`team ${name}`, window.page.locator('.part.sidebar'));
const copied = (window: EditorWindow, text: RegExp) =>
  until('the copy', async () => text.exec(await window.evaluate(({ env }) => env.clipboard.readText()))?.input);

test('a team', async (t) => {
  const author = Project.create();
  const host = Host.of(author);
  const mate = host.remote.clone();
  mate.git('config', 'user.name', 'Mate');
  const id = await author.planned('Count the items', '', '--body', '## Acceptance\n\n- Two prices count as 2');
  const push = `git push -u origin ${branchOf(id)}`;

  await withEditor(author.root, {}, async (editor) => {
    await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);

    await editor.step(t, "the author puts their agent's report on a branch, and pushes it", async () => {
      const board = await BoardPage.inSidebar(editor);
      await editor.copilot.chat([
        ['gateboard_claim', { id }],
        createFile(author, 'test/count.test.js', COUNT_TEST),
        onRun('test'),
        addToCart(author, COUNT_CODE),
        onRun('test'),
        onRun('report', { summary: 'Added a count.', covers: [['counts items']] }),
        saw(/reported/),
      ]);
      await board.need(id).waitFor();
      await board.open(id, 'Review');
      await board.finish('Put on a branch');
      await board.press('Copy description');
      await copied(editor, new RegExp(`^# ${id}: Count the items.*counts items.*Gateboard-Item: ${id}$`, 's'));
      await board.press('Copy command');
      assert.equal(await copied(editor, /^git /), push);
      await shoot(editor, 'put');
      assert.deepEqual(await seriousViolations(board), []);
      assert.equal(host.remote.git('branch', '--list', branchOf(id)), '');
      author.git(...push.split(' ').slice(1));
      await board.panel.getByText(push).waitFor({ state: 'detached' });
    });

    const window = await editor.openWindow(mate.root);
    await editor.page.close();
    const board = await BoardPage.inSidebar(window);
    const verdict = board.panel.locator('.verdict').getByRole('status');

    await window.step(t, 'the teammate fetches it, trusts the key, and sees the diff with no verdict', async () => {
      mate.git('fetch', '-q');
      await board.needsYou.getByRole('button', { name: 'Trust' }).waitFor();
      await board
        .card(id)
        .getByText(/^The key of Owner is not trusted/)
        .waitFor();
      await shoot(window, 'key');
      await board.needsYou.getByRole('button', { name: 'Trust' }).click();
      await board.card(id, 'in-progress').getByText('On its branch').waitFor();
      await board.open(id, 'Review');
      await board.panel.getByText('is not proven here').waitFor();
      await board.panel.getByText('count.test.js').first().waitFor();
      assert.equal((await verdict.innerText()).trim(), '1 thing to look at');
      await shoot(window, 'fetched');
      assert.deepEqual(await seriousViolations(board), []);
    });

    await window.step(t, 'they prove it again and confirm, as a commit on its branch', async () => {
      await board.press('Run the proof');
      await verdict.filter({ hasText: NOTHING_FOUND }).waitFor();
      await board.panel.getByText('Passes, and fails without the change').waitFor();
      await shoot(window, 'proven');
      await board.press('Confirm done');
      await board.card(id, 'done').waitFor();
      await window.screenshot('team confirmed');
      await window.notified(push, 'Copy Command');
      await copied(window, /^git push/);
      assert.deepEqual([mate.git('status', '--porcelain'), mate.git('log', '--format=%s')], ['', 'Start']);
      mate.git(...push.split(' ').slice(1));
    });

    await window.step(t, 'after a squash both can pull, and it is done with its review', async () => {
      host.merge(id, 'squash');
      for (const clone of [author, mate]) clone.git('pull', '-q', '--ff-only', '--prune');
      await board.back();
      await board.card(id, 'done').getByText('On its branch').waitFor({ state: 'detached' });
      await board.open(id, 'Review');
      await board.panel.getByText('Committed as').waitFor();
      await verdict.filter({ hasText: NOTHING_FOUND }).waitFor();
      await shoot(window, 'merged');
      const { seals } = host.item(id).history.state.trail.at(-1)!;
      const sealer = readPeople(host.board).keys.find(({ key }) => key === seals[0]!.key);
      assert.deepEqual([host.card(id).status, sealer?.name], ['done', 'Mate']);
      assert.equal(author.git('status', '--porcelain'), '');
      await board.back();
    });

    mate.person = author.person;
    await branchSteps(t, window, board, mate);
    await checkSteps(t, window, board, mate);
    await shareSteps(t, window, board, mate);
  });
});
