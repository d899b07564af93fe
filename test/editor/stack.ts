// A night's reports that stand on each other, as the person finds them in the morning.
import assert from 'node:assert/strict';
import { stopRun } from '../../src/operations/person/runs';
import { tendReports } from '../../src/operations/tending';
import type { EditorWindow } from '../rig/window';
import { until } from '../rig/until';
import { DIST, Project } from '../support/project';
import type { BoardPage } from './board-page';

const RATE = 'src/rate.js';
const rate = (value: string) => ({ [RATE]: `export const RATE = ${value};\n` });

export async function reviewStack(editor: EditorWindow, board: BoardPage, project: Project) {
  const shoot = (name: string) => editor.screenshot(`stack ${name}`, editor.page.locator('.part.sidebar'));
  const planned = (title: string, ...flags: string[]) => project.planned(title, 'tdd: none', ...flags);
  const says = (id: string, text: string) => board.need(id).getByText(text, { exact: true }).waitFor();
  const showsReviewOf = (id: string) => board.frame.getByRole('region', { name: id }).locator('.verdict').waitFor();
  const toRebuild = board.frame.getByRole('list', { name: 'Will be rebuilt' });
  const claim = (id: string) => {
    const { run, tree } = project.ok('claim', id, '--apart');
    return (files: Record<string, string>) => {
      for (const [file, text] of Object.entries(files)) new Project(tree).write(file, text);
      return project.start('report', run, '--summary', 'It is done.');
    };
  };

  const first = await planned('Name the tax');
  const second = await planned('Name the fee', '--depends-on', first);
  const third = await planned('Set the rate', '--depends-on', second);
  const rival = await planned('Raise the rate');
  await claim(first)({ 'src/tax.js': 'export const TAX = 1;\n' });
  await claim(second)({ 'src/fee.js': 'export const FEE = 2;\n' });
  await claim(third)(rate('3'));
  const report = claim(rival);
  assert.equal((await report(rate('4'))).error.code, 'merge-conflict');
  await report(rate('3 + 1'));

  await board.back();
  await says(second, `On top of ${first}`);
  await says(rival, `On top of ${third}`);
  const order = await board.needsYou.locator('[data-need]').evaluateAll((rows) => rows.map((row) => row.dataset.need));
  assert.deepEqual(order, [first, second, third, rival]);
  await shoot('cards');

  await board.menu(first, 'Drop');
  await toRebuild.getByText(rival).waitFor();
  assert.equal(await toRebuild.getByRole('listitem').count(), 3);
  await shoot('drop');
  await board.frame.getByRole('button', { name: 'Cancel' }).click();

  await board.open(third, 'Review');
  await board.panel.getByRole('list', { name: 'Stands on' }).getByRole('button', { name: second }).waitFor();
  assert.equal(await board.panel.getByRole('button', { name: 'Confirm done' }).count(), 0);
  await board.press('Send back with a note');
  await toRebuild.getByText(rival).waitFor();
  await shoot('send back');
  await board.note('The rate is 5.');
  await showsReviewOf(first);
  await board.back();
  await says(rival, `Waits for ${third}`);

  claim(third);
  await stopRun(project.board, project.person, third, project.card(third).runs[0].run);
  await says(third, 'Stopped');
  await shoot('stopped');
  await board.need(third).getByRole('button', { name: 'Put back in queue' }).click();
  await board.need(third).waitFor({ state: 'detached' });
  await claim(third)(rate('5'));
  await tendReports(project.board, { programs: DIST, handBack: true });
  await claim(rival)(rate('5 + 1; // eslint-disable-line'));

  await says(rival, `On top of ${third}`);
  await board.open(rival, 'Review');
  const since = board.panel.getByRole('group', { name: 'Since the first report' });
  await since.getByText(`It stands on ${third}, whose code has changed.`).waitFor();
  await board.panel.locator('.finding').getByText('New', { exact: true }).waitFor();
  await shoot('rebuilt');
  await since.getByRole('button', { name: RATE }).click();
  const shown = () => editor.evaluate(({ window }) => window.activeTextEditor?.document.getText() ?? '');
  await until('the diff', async () => (await shown()).includes('5 + 1'));

  await board.press(`Open ${first}`);
  for (const id of [first, second, third, rival]) {
    await showsReviewOf(id);
    assert.equal(project.card(id).status, 'in-progress');
    if (id === second) await shoot('next');
    await board.panel.getByRole('button', { name: 'Confirm done', exact: true }).dblclick();
  }
  await board.panel.getByText('Committed as').waitFor();
  assert.equal(project.git('log', '-4', '--format=%s'), 'Raise the rate\nSet the rate\nName the fee\nName the tax');
}
