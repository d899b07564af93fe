// The test that no string is missed is worth only what its checker can find.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, flawIn, isForAnAgent } from '../../scripts/words/bundle';
import { readSource } from '../../scripts/words/messages';

const PAGE = 'webview/a.tsx';
const TABLE = 'src/core/wording/a.ts';
const COMMAND = 'src/extension/a.ts';

const texts = (all: { text: string }[]) => all.map(({ text }) => text);

test('prose outside a call is found, wherever the person would read it', () => {
  const missed = [
    [PAGE, '<p>ready</p>'],
    [PAGE, "<p>{ok ? t('Saved') : 'lost'}</p>"],
    [PAGE, '<input aria-label="search" />'],
    [PAGE, 'const text = `${n} files`;'],
    [PAGE, "const text = count(n, 'file');"],
    [PAGE, "t('It is {0}.', 'not ready');"],
    [COMMAND, "vscode.window.showInformationMessage('It is done.');"],
    [COMMAND, "const pick = { label: 'none' };"],
    [TABLE, "const f = () => agentOr('Tell the person.', 'Try again.');"],
    ['src/runs/a.ts', "import { t } from '../core/language'; const f = () => [t('Yes'), 'And a half'];"],
    [TABLE, "const table = {\n// English: for agents.\na: 'Stop here.',\nb: 'Try again.' };"],
  ] as const;
  for (const [file, code] of missed) assert.equal(readSource(file, code).unwrapped.length, 1, code);
});

test('what is for the machine or for an agent is left alone', () => {
  const fine = [
    [PAGE, `<p class="quiet line" role="status">{kind === 'not ready' && t('Not ready')}</p>`],
    [TABLE, "const f = () => agentOr('Tell the person.', t('Try again.'));"],
    [TABLE, "// English: only an agent gets these.\nconst a = 'Stop here.';\nconst b = 'Claim it.';"],
    ['src/runs/a.ts', "const brief = 'Write a failing test.';"],
  ] as const;
  for (const [file, code] of fine) assert.deepEqual(readSource(file, code).unwrapped, [], code);
});

test('a call is found that cannot be collected, lacks a value or would stay English', () => {
  const bad = [
    [PAGE, 't(`It is ${state}.`);'],
    [PAGE, 't(message);'],
    [TABLE, "const f = () => t('{0} and {1}', one);"],
    [TABLE, "const early = t('Try again.');"],
    [COMMAND, "import { t } from '../core/language'; const f = () => t('Try again.');"],
  ] as const;
  for (const [file, code] of bad) assert.equal(readSource(file, code).badCalls.length, 1, code);
});

test('a bundle is found to lack a message, or to have one too many', () => {
  const { messages } = readSource(PAGE, "t('Open'); t('Close'); plural(n, '{0} file', '{0} files');");
  assert.deepEqual(texts(messages), ['Open', 'Close', '{0} file', '{0} files']);
  assert.deepEqual(compare(messages, { Open: '打开', Close: '', '{0} file': '{0} 个文件', Gone: '没了' }), {
    missing: ['Close', '{0} files'],
    stale: ['Gone'],
  });
});

test('a translation is found to be none', () => {
  const message = 'Run `git init` in {0}, and then try it again.';
  const flaws = [
    '请在 {0} 中运行 `git init`，然后重试。',
    '请运行 `git init`，然后重试。',
    '请在 {0} 中运行 `git 初始化`，然后重试。',
    message,
    '请在 {0} 中运行 `git init`, and then try it again.',
  ].map((chinese) => flawIn(message, chinese));
  assert.deepEqual(flaws, [undefined, 'other placeholders', 'other code', 'no Chinese', 'English left in it']);
});

test("an agent's words are told from the person's", () => {
  const said = ['The person answers.', 'Find it with gateboard_list.', 'Leave out --here.', 'Run "Gateboard: Doctor".'];
  assert.deepEqual(said.map(isForAnAgent), [true, true, true, false]);
});
