// Work on another branch, and Commit Board, in the board's sidebar.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import type { Project } from '../support/project';
import { seriousViolations } from './axe';
import type { BoardPage } from './board-page';

/** The editor has `project` open on a branch, and trusts `project.person`. It leaves one more item, planned. */
export async function branchSteps(t: TestContext, editor: EditorWindow, board: BoardPage, project: Project) {
  const shoot = (name: string) => editor.screenshot(`branches ${name}`, editor.page.locator('.part.sidebar'));
  const uncommitted = () => project.git('status', '--porcelain', '.gateboard');

  await editor.step(t, 'an item that is done on another branch says so, and can be given again', async () => {
    const id = await project.planned('Round the total', 'tdd: none');
    await editor.command('Gateboard: Commit Board');
    assert.match(await editor.pressInDialog('Commit'), new RegExp(`Commit the board on .*${id}`, 's'));
    await until('the board to be committed', () => !uncommitted());

    project.git('switch', '-qc', 'rounding');
    await project.move(id, 'done', { note: 'By hand' });
    project.git('commit', '-qm', 'Round', '.gateboard');
    project.git('switch', '-q', '-');
    await board.back();
    await board.card(id, 'planned').getByText('Done on rounding').waitFor();
    await shoot('card');
    await board.open(id, 'Details');
    await board.panel.getByText('No agent gets the item here.').waitFor();
    await shoot('details');
    assert.deepEqual(await seriousViolations(board), []);
    await board.press('Give to an agent again');
    await board.said('no longer holds up');
    await board.back();
    await board.card(id, 'planned').getByText('Done on rounding').waitFor({ state: 'detached' });

    const offer = board.frame.locator('.callout', { hasText: 'would stop a switch to rounding' });
    await offer.waitFor();
    await shoot('offer');
    await offer.getByRole('button', { name: 'Commit Board' }).click();
    await editor.pressInDialog('Edit Message…');
    await editor.answer('Commit message', 'Give the rounding again');
    await offer.waitFor({ state: 'detached' });
    assert.deepEqual([uncommitted(), project.git('log', '-1', '--format=%s')], ['', 'Give the rounding again']);
    project.git('branch', '-D', 'rounding');
  });
}
