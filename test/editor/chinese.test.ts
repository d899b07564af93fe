// The editor in Simplified Chinese. All that the people and agents wrote is Chinese, so any English is Gateboard's own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import type { Locator } from 'playwright-core';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { CART, Project, scratchFolder, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { onRun, saw } from './calls';

const PLAN = `---
scope: [src/cart.js, test/coupon.test.js]
---
## 目标\n\n结算时可以使用优惠券。
## 不做\n\n多张优惠券叠加。
## 方案比较\n\n- 单独的函数：多一次调用\n- 写在合计里：所有调用方都受影响
## 决定\n\n用单独的函数，因为折扣要单列一行。
## 步骤\n\n- [ ] 写会失败的测试\n- [ ] 实现折扣
## 验收清单\n\n- 九折券减去一成
`;
const CRITERION = '满 50 元免运费';
const SHIPPING = `
export function shipping(sum) {
  // TODO 偏远地区另算
  return sum >= 50 ? 0 : 5;
}
`;
const FINDING = { english: /A comment says that work is left/, chinese: '注释表明还有工作没做完' };

async function reportShipping(project: Project): Promise<string> {
  const id = await project.planned('大额订单免运费', '', '--body', `## 验收清单\n\n- ${CRITERION}`);
  const { run } = project.ok('claim', id);
  const small = "test('小额订单收运费', () => {\n  assert.equal(cart.shipping(10), 5);\n});\n";
  project.write('test/shipping.test.js', testFile(CRITERION, 'shipping(80)', 0) + small);
  project.ok('test', run);
  project.append('src/cart.js', SHIPPING);
  project.ok('test', run);
  project.ok('report', run, '--summary', '加上了运费的计算。', '--covers', JSON.stringify([[CRITERION]]));
  return id;
}

async function planCoupons(project: Project): Promise<string> {
  const id = await project.accepted('支持优惠券');
  const { run } = project.ok('claim', id, '--for', 'plan');
  project.write(project.itemFile(id, 'plan.md'), PLAN);
  project.ok('report', run, '--summary', '用单独的函数计算折扣。');
  return id;
}

/** Names, ids, files, keys and settings, which are the same in every language. */
const NOT_WORDS =
  /[\w.-]+[./][\w./*-]*[\w*]|(REQ|BUG|RUN)-\w+|\b(Gateboard|Copilot|CLI|TODO|Owner|Ctrl|Shift|Alt|Enter|Esc|JUnit|KiB|glob|git|main|auto|proofTime|red-green|green|none)\b/g;

const isEnglish = (text: string): boolean => /[a-z]{2}/i.test(text.replace(NOT_WORDS, ''));

/** What is shown or spoken in English, outside code and stored documents such as progress.md. */
async function englishIn(part: Locator): Promise<string[]> {
  const texts = await part.evaluate((root) =>
    [root, ...root.querySelectorAll('*')]
      .filter((element) => !element.closest('code, pre, samp, kbd, del, ins, script, style, .fold .markdown'))
      .flatMap((element) => [
        ...[...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.textContent : '')),
        ...['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name)),
      ]),
  );
  return [...new Set(texts.map((text) => text ?? '').filter(isEnglish))];
}

test('in Chinese', async (t) => {
  const root = path.join(scratchFolder(), '购物车');
  fs.mkdirSync(root);
  const project = Project.create(CART, { root });
  const [planned, reported] = [await planCoupons(project), await reportShipping(project)];
  const { id: submitted } = project.ok('submit', '空购物车的合计显示不对', '--bug');
  const typed = project.git('grep', '--untracked', '-h', '');

  await withEditor(project.root, { inChinese: true }, async (editor) => {
    const board = new BoardPage(editor.sidebar);
    const page = board.frame.locator('body');
    const english: Record<string, string[]> = {};
    const look = async (name: string, part: Locator): Promise<void> => {
      const left = await englishIn(part);
      if (left.length) english[name] = left;
      await editor.screenshot(`chinese ${name}`);
    };

    await editor.step(t, 'the palette, by either title, and a refusal', async () => {
      await editor.command('Gateboard: 设置看板');
      await editor.notified('config.yml');
      await editor.execute('workbench.action.quickOpen', '>Gateboard: Run Queue');
      await editor.quickInput.locator('.monaco-list-row', { hasText: 'Gateboard: 运行队列' }).waitFor();
      await editor.execute('workbench.action.closeQuickOpen');
      const refusal = (await editor.notifications()).find((text) => text.includes('config.yml'))!;
      if (isEnglish(refusal.split('\n')[0]!)) english.refusal = [refusal];
    });

    await editor.step(t, 'the board', async () => {
      await editor.execute('workbench.view.extension.gateboard');
      await board.frame.getByRole('region', { name: '待你处理' }).waitFor();
      await board.need(reported).waitFor();
      await board.card(submitted).waitFor();
      assert.equal(await board.frame.locator('html').getAttribute('lang'), 'zh-cn');
      await look('board', page);
      await board.frame.locator('.queue-head button').first().click();
      await board.frame.locator('.queue-details').waitFor();
      await look('queue', page);
      await board.frame.locator('.queue-head button').first().click();
    });

    await editor.step(t, 'a review with a finding', async () => {
      await board.open(reported);
      await board.panel.getByText(FINDING.chinese).first().waitFor();
      await board.panel.getByRole('button', { name: '确认完成', exact: true }).waitFor();
      await board.press('打开 2 个变更的文件');
      await editor.page.locator('.review-widget', { hasText: FINDING.chinese }).first().waitFor();
      await look('review', board.panel);
      await board.panel.getByRole('navigation').getByRole('button').first().click();
      await board.panel.locator('.timeline').waitFor();
      await look('details', board.panel);
    });

    await editor.step(t, 'an approval', async () => {
      await board.open(planned);
      await board.panel.getByText('结算时可以使用优惠券。').first().waitFor();
      await look('approval', board.panel);
      await board.panel.locator('.page-foot').getByRole('button', { name: '批准', exact: true }).click();
      await board.card(planned, 'planned').waitFor({ state: 'attached' });
    });

    await editor.step(t, 'the walkthrough', async () => {
      await editor.execute('workbench.action.openWalkthrough', 'gateboard.gateboard#firstItem');
      await editor.page.getByText('Gateboard 入门').first().waitFor();
      await editor.page
        .locator('iframe.webview:not([src*="purpose=webviewView"])')
        .first()
        .contentFrame()
        .frameLocator('#active-frame')
        .getByRole('heading', { name: /\p{Script=Han}/u })
        .waitFor();
      await editor.screenshot('chinese walkthrough');
    });

    await editor.step(t, 'an agent in the same window gets the finding and a refusal in English', async () => {
      await editor.copilot.chat([
        ['gateboard_claim', { id: submitted }],
        saw(/^Refused \(wrong-status\): This item is submitted\P{Script=Han}*$/u),
        ['gateboard_claim', { id: reported, for: 'verify' }],
        saw(FINDING.english),
        onRun('release', { reason: 'Only a look.' }),
      ]);
    });

    await editor.step(t, 'the commit and the logs hold no Chinese but what was typed', async () => {
      await board.open(reported);
      await board.press('确认完成');
      await until('the commit', () => project.git('log', '-1', '--format=%s').includes('大额订单免运费'));
      const stored = project.git('show', 'HEAD') + project.read(project.itemFile(planned, 'log.jsonl'));
      assert.deepEqual(
        stored.match(/\p{Script=Han}+/gu)!.filter((words) => !typed.includes(words)),
        [],
      );
    });

    await t.test('no English is left on those screens', () => assert.deepEqual(english, {}));
  });
});
