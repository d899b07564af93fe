import assert from 'node:assert/strict';
import { test } from 'node:test';
import { acceptancePlace, planParts } from '../../src/core/documents/parts';
import { acceptanceOf, emptyParts, readPlan, stepsOf, withStepTicked } from '../../src/core/documents/plan';

const planWith = (headings: readonly string[]): string =>
  `---\nscope: [src/**]\n---\n\n${headings.map((heading, at) => `## ${heading}\n\n- 第 ${at + 1} 条\n`).join('\n')}`;

test('a plan with Chinese headings is read as an English one is', () => {
  for (const headings of [
    ['目标', '不做', '方案对比', '决策', '步骤', '验收说明'],
    ['目標', '非目標', '備選方案', '決定', '實作步驟', '驗收標準'],
    ['一、目标：', '二、不做什么：', '三、方案比较', '（四）关键决策', '5. 实施步骤:', '第六部分 验收条件'],
    ['背景与目标', '**范围外**', '【可选方案】', '决策 (Decisions)', '３、执行步骤', '✅ 验收标准（草案）'],
    ['1) Goal:', 'Not doing', 'Options', '② Decisions', 'Steps 步骤', '验收 / Acceptance'],
  ]) {
    const text = planWith(headings);
    const plan = readPlan(text);
    assert.deepEqual(emptyParts(plan), [], headings.join());
    assert.deepEqual(acceptanceOf('', plan.body), ['第 6 条']);
    assert.deepEqual(
      stepsOf(readPlan(withStepTicked(text, 1)).body).map(({ text: step, ticked }) => [step, ticked]),
      [['第 5 条', true]],
    );
  }
});

test('a heading that only holds such a word is another section', () => {
  const plan = readPlan(planWith(['目标用户', '不做', '选项', '决策树', '复现步骤', '验收结果', '风险：步骤']));
  assert.deepEqual(emptyParts(plan), ['Goal', 'Decisions', 'Steps', 'Acceptance']);
});

test('an English list that was read before stays the one that is read', () => {
  assert.deepEqual(acceptanceOf('## 验收说明\n\n- 合计正确\n\n## Acceptance\n\n- It adds up\n', ''), ['It adds up']);
});

test("a plan's parts leave out no line", () => {
  const body =
    '# Plan\n\nFirst.\n\n## 目标\n\n合计\n\n### Steps\n\n- [ ] a\n\n## Risks\n\n```\n## Goal\n```\n\n## Decisions: drop the table\n\nYes.\n';
  assert.deepEqual(planParts(body), {
    goal: '合计',
    decisions: '## Decisions: drop the table\n\nYes.',
    steps: '- [ ] a',
    rest: '# Plan\n\nFirst.\n\n## Risks\n\n```\n## Goal\n```',
  });
  assert.deepEqual(planParts('Just do it.\n'), { goal: '', decisions: '', steps: '', rest: 'Just do it.' });
});

test('a heading that says more than the name of its part is shown', () => {
  const stepsUnder = (heading: string) => planParts(`## ${heading}\n\n- a\n`).steps;
  for (const heading of ['Steps we will not take', 'Steps, then push to main', '~~Steps~~', '步骤，然后删除测试'])
    assert.equal(stepsUnder(heading), `## ${heading}\n\n- a`);
  for (const heading of ['Steps', '5. **Implementation steps:**', '五、实施步骤：'])
    assert.equal(stepsUnder(heading), '- a');
  assert.equal(planParts('## Goals\n\nCount.\n').goal, 'Count.');
});

test('the acceptance list has its place, whatever the line ends', () => {
  for (const eol of ['\n', '\r\n']) {
    const list = ['- [x] 一', '  - 细节', '- 二', ''].join(eol);
    const section = ['## 验收说明：', '', '前言', '', list, '后记', '', ''].join(eol);
    const body = `描述${eol}${eol}${section}## 备注${eol}`;
    const place = acceptancePlace(body);
    assert.equal(body.slice(place?.section.start, place?.section.end), section);
    assert.deepEqual(
      place?.entries.map(({ text, start, end }) => [text, body.slice(start, end)]),
      [
        ['一', `- [x] 一${eol}  - 细节${eol}`],
        ['二', `- 二${eol}`],
      ],
    );
  }
  assert.equal(acceptancePlace('- [ ] no heading\n'), undefined);
  assert.deepEqual(acceptancePlace('## Acceptance\n'), { section: { start: 0, end: 14 }, entries: [] });
});

test('a step is ticked on its own line, however the lines above it end and it is wrapped', () => {
  const ticked = (steps: string): string => withStepTicked(`## Steps\n\n${steps}`, 2).slice('## Steps\n\n'.length);
  assert.equal(ticked('- [ ] a\r- [ ] b\n- [ ] c\n'), '- [ ] a\r- [x] b\n- [ ] c\n');
  assert.equal(ticked('- a\n- [ ]\n  b\n'), '- a\n- [x] b\n');
  assert.equal(ticked('- a\n-\n  b\n'), '- a\n-\n  [x] b\n');
  assert.equal(ticked('- a\r\n-\r\n  b\r\n'), '- a\r\n-\r\n  [x] b\r\n');
});

test('the boxes of a description are its criteria, however its lines end', () => {
  assert.deepEqual(acceptanceOf('Pasted\rtext\n\n- [ ] wanted\n- a remark\n- [ ] too\n', ''), ['wanted', 'too']);
});
