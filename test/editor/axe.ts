import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { BoardPage } from './board-page';

export async function seriousViolations({ frame }: BoardPage) {
  const body = frame.locator('body');
  await (await (await body.elementHandle())!.ownerFrame())!.evaluate(axe.source);
  const { violations, passes } = await body.evaluate(() => window.axe.run(document, { iframes: false }));
  assert.ok(passes.some(({ id }) => id === 'color-contrast'));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
