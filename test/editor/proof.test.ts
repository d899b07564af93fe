// A weak test gets its warning, is sent back, and returns proven.
import assert from 'node:assert/strict';
import test from 'node:test';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, Project, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, createFile, onRun, replaceIn, saw } from './calls';
import { reviewStack } from './stack';

const NAME = 'shipping is free from 50';
const TEST = 'test/shipping.test.js';
const WEAK = "assert.equal(typeof cart.shipping(50), 'number');";
const STRONG = 'assert.equal(cart.shipping(50), 0);';
const ALSO = 'assert.equal(cart.shipping(49), 5);\n  assert.equal(cart.shipping(51), 0);';
const CODE = 'export function shipping(sum) {\n  if (sum >= 50) return 0;\n  return 5;\n}\n';

test('the proof', async (t) => {
  const project = Project.create(CART, { mutants: true });
  const id = await project.accepted('Free shipping', '--body', '## Acceptance\n\n- Shipping is free from 50');
  const report = onRun('report', { summary: 'Added shipping.', covers: [[NAME]] });

  await withEditor(project.root, {}, async (editor) => {
    const board = await BoardPage.inSidebar(editor);
    const verdict = board.panel.locator('.verdict').getByRole('status');
    const warnings = board.panel.getByRole('list', { name: 'Warnings' }).getByRole('listitem');
    const criteria = board.panel.getByRole('list', { name: 'Criteria' });
    const survivor = board.panel.locator('.finding', { has: board.frame.locator('del', { hasText: 'sum >= 50' }) });

    await editor.step(t, 'the person chooses a mode, by keyboard', async () => {
      await board.open(id, 'Approval');
      await board.panel.getByRole('radio', { name: /\(auto\)/, checked: true }).press('ArrowUp');
      await board.panel.getByRole('radio', { name: /\(red-green\)/, checked: true }).waitFor();
      await board.press('Approve');
      await board.card(id, 'planned').waitFor();
      assert.match(project.read(project.itemFile(id, 'plan.md')), /^tdd: red-green$/m);
    });

    await editor.step(t, 'a test that checks only a type gets a warning', async () => {
      await editor.copilot.chat([
        ['gateboard_claim', { id }],
        createFile(project, TEST, testFile(NAME, 'shipping(50)', 0).replace(STRONG, WEAK)),
        onRun('test'),
        saw(/Tests: red/),
        addToCart(project, CODE),
        onRun('test'),
        saw(/Tests: green/),
        report,
        saw(/reported/),
      ]);
      await board.need(id).waitFor();
      await board.open(id, 'Review');
      await verdict.filter({ hasText: /to look at/ }).waitFor();
      await warnings.first().waitFor();
      await criteria.getByText(WEAK.slice(0, -1)).waitFor();
    });

    await editor.step(t, 'a mutant that survived opens its line in the diff', async () => {
      await survivor.getByRole('button', { name: 'src/cart.js:2' }).first().click();
      const cursor = () =>
        editor.evaluate(({ window: { activeTextEditor: shown } }) =>
          shown ? `${shown.document.uri.scheme} ${shown.document.lineAt(shown.selection.active.line).text}` : '',
        );
      await until('the line', async () => (await cursor()) === 'gateboard-change   if (sum >= 50) return 0;');
      await editor.screenshot('proof weak');
    });

    await editor.step(t, 'it is sent back, and returns proven', async () => {
      await board.press('Send back with a note');
      await board.note('Check the price, not its type.');
      await board.card(id, 'planned').waitFor();
      await editor.copilot.chat([
        ['gateboard_claim', { id }],
        saw(/Check the price, not its type/),
        replaceIn(project, TEST, WEAK, `${STRONG}\n  ${ALSO}`),
        onRun('test'),
        saw(/Tests: green/),
        report,
        saw(/reported/),
      ]);
      await board.need(id).waitFor();
      await board.open(id, 'Review');
      await verdict.filter({ hasText: /^Proven/ }).waitFor();
      await criteria.getByText('Passes, and fails without the change').waitFor();
      assert.deepEqual([await warnings.count(), await survivor.count()], [0, 0]);
      await editor.screenshot('proof proven');
    });

    await editor.step(t, 'reports that stand on each other are rebuilt, and land with one click each', async () => {
      await project.land(id);
      await reviewStack(editor, board, project);
    });
  });
});
