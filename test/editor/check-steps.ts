// Two reports on one item, and the retirement of a key, as the person meets them.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { checkBoard } from '../../src/operations/check';
import { readPeople } from '../../src/store/people';
import { Agent, Desk } from '../changes/desk';
import { until } from '../rig/until';
import type { EditorWindow } from '../rig/window';
import type { Project } from '../support/project';
import type { BoardPage } from './board-page';

/** `project` is open in `window`, with no live run. It ends with the editor's key retired, and a new one in its place. */
export async function checkSteps(t: TestContext, window: EditorWindow, board: BoardPage, project: Project) {
  const desk = new Desk(project.root);
  const { id } = (await desk.tool('submit', { title: 'Made twice' })).data as { id: string };
  desk.write(desk.itemFile(id, 'plan.md'), '---\ntdd: none\nscope: [notes/**]\n---\n');
  const lastSeal = () => desk.item(id).history.state.trail.at(-1)!.seals[0]!.key;

  await window.step(t, 'a card with two reports shows both, and the one that is kept is reviewed', async () => {
    await board.drag(id, 'accepted');
    await board.card(id, 'accepted').waitFor();
    await board.open(id, 'Approval');
    await board.press('Approve');
    await board.card(id, 'planned').waitFor();
    const other = desk.copy();
    for (const [where, name] of [
      [other, 'theirs'],
      [desk, 'ours'],
    ] as const) {
      const agent = await new Agent(where, id).claim();
      await agent.write(`notes/${name}.md`, `${name}\n`);
      await agent.report(`It is written down in ${name}.md.`);
    }
    desk.append(desk.itemFile(id, 'log.jsonl'), other.read(desk.itemFile(id, 'log.jsonl')));
    await board.back();
    await board.need(id).getByText('Reports disagree').waitFor();
    await board.open(id);
    const reports = board.panel.getByRole('group', { name: /^The report of/ });
    await reports.filter({ hasText: 'notes/theirs.md' }).getByText('reported elsewhere').waitFor();
    await window.screenshot('two reports');
    await reports.filter({ hasText: 'notes/ours.md' }).getByRole('button', { name: 'Keep this report' }).click();
    await board.panel.getByRole('button', { name: 'Confirm done', exact: true }).waitFor();
    await board.panel.getByText('It is written down in ours.md.').first().waitFor();
    await window.screenshot('two reports settled');
    await board.back();
  });

  await window.step(t, 'the person retires their own key after a dialog, and goes on with a new one', async () => {
    const old = lastSeal();
    await window.command('Gateboard: Retire a Key');
    await window.pick(/Your key on this machine/);
    await window.dialog.waitFor();
    await window.screenshot('retire dialog');
    assert.deepEqual(desk.board.retirements, []);
    assert.match(await window.pressInDialog('Retire'), /sealed \d+ decisions in this checkout, which stay good/);
    await window.notified(/so you now have a new one/);
    assert.deepEqual([desk.board.retirements.map(({ key }) => key), desk.needs(id)], [[old], ['review']]);
    await board.menu(id, /^Drop/);
    await board.note('Not needed');
    await until('the drop', () => desk.card(id).status === 'dropped');
    assert.ok(readPeople(desk.board).keys.some(({ key }) => key === lastSeal() && key !== old));
    assert.deepEqual(checkBoard(desk.board).problems, []);
  });
}
