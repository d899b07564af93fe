// One question of a hold, as one step of a quick input.
import * as vscode from 'vscode';
import type { Answer, Question } from '../../core/questions';
import { oneLine, paragraphs } from '../../core/text';
import { t } from '../language';
import { confirm, plain } from '../messages';

export const BACK = Symbol('back');

export interface Step {
  title: string;
  step: number;
  totalSteps: number;
}

type Outcome<Value> = Value | typeof BACK | undefined;

/** Gives nothing when the person leaves. `accept` gives nothing while the input is not an answer yet. */
function show<Value>(
  input: vscode.QuickPick<vscode.QuickPickItem> | vscode.InputBox,
  step: Step,
  accept: () => Value | undefined,
): Promise<Outcome<Value>> {
  Object.assign(input, step, { ignoreFocusOut: true, buttons: step.step > 1 ? [vscode.QuickInputButtons.Back] : [] });
  return new Promise<Outcome<Value>>((resolve) => {
    input.onDidAccept(() => {
      const value = accept();
      if (value !== undefined) resolve(value);
    });
    input.onDidTriggerButton(() => resolve(BACK));
    input.onDidHide(() => resolve(undefined));
    input.show();
  }).finally(() => input.dispose());
}

/** `onType` hears every keystroke, so that a draft loses none. */
export function askText(
  step: Step,
  prompt: string,
  value: string,
  onType: (text: string) => void,
  required = true,
): Promise<Outcome<string>> {
  const input = Object.assign(vscode.window.createInputBox(), { prompt: plain(oneLine(prompt)), value });
  input.onDidChangeValue(onType);
  return show(input, step, () => (required && !input.value.trim() ? undefined : input.value));
}

/** A quick pick cuts off each line after about this many Latin letters. */
const LINE_WIDTH = 80;

function isCutOff({ prompt, options }: Question): boolean {
  const lines = [prompt, ...options.flatMap(({ label, effect, cost }) => [label, `${effect} ${t('Cost: {0}', cost)}`])];
  // East Asian characters are twice as wide.
  return lines.some((line) => line.trim().includes('\n') || line.replace(/[\u2e80-\uffef]/g, '..').length > LINE_WIDTH);
}

/** Gives whether the person wants to go on. */
async function showWhole({ step }: Step, { prompt, options }: Question): Promise<boolean> {
  const choices = options.map(({ label, effect, cost, recommended }) =>
    [recommended ? t('{0} (recommended)', label) : label, effect, t('Cost: {0}', cost)].join('\n'),
  );
  return Boolean(await confirm(t('Question {0}', step), paragraphs(prompt, ...choices), t('Choose an Answer')));
}

function askChoices(
  step: Step,
  question: Question,
  draft: Answer,
): Promise<Outcome<{ choices: string[]; other: boolean }>> {
  const options = question.options.map(({ label, effect, cost, recommended }) => ({
    label: plain(oneLine(label)),
    description: recommended ? t('Recommended') : undefined,
    detail: plain(oneLine(`${effect} ${t('Cost: {0}', cost)}`)),
    choice: label,
  }));
  const other = { label: t('Other…'), detail: t('Answer in your own words.'), choice: undefined };
  const input = vscode.window.createQuickPick<(typeof options)[number] | typeof other>();
  const many = question.type === 'multiple';
  Object.assign(input, { items: [...options, other], canSelectMany: many, placeholder: oneLine(question.prompt) });
  const drafted = [...options.filter(({ choice }) => draft.choices.includes(choice)), ...(draft.text ? [other] : [])];
  if (many) input.selectedItems = drafted;
  else input.activeItems = (drafted.length ? drafted : options.filter(({ description }) => description)).slice(0, 1);
  return show(input, step, () => {
    const picked = input.selectedItems;
    return picked.length
      ? { choices: picked.flatMap(({ choice }) => choice ?? []), other: picked.includes(other) }
      : undefined;
  });
}

/** `keep` is given every state of the answer, finished or not. */
export async function askQuestion(
  step: Step,
  question: Question,
  draft: Answer,
  keep: (answer: Answer) => void,
): Promise<Outcome<true>> {
  if (question.type !== 'text' && isCutOff(question) && !(await showWhole(step, question))) return undefined;
  const picked = question.type === 'text' ? { choices: [], other: true } : await askChoices(step, question, draft);
  if (!picked || picked === BACK) return picked;
  const { choices, other } = picked;
  keep({ choices, text: other ? draft.text : '' });
  if (!other) return true;
  const prompt = question.type === 'text' ? question.prompt : t('In your own words: {0}', question.prompt);
  const text = await askText(step, prompt, draft.text, (typed) => keep({ choices, text: typed }));
  if (typeof text !== 'string') return text;
  keep({ choices, text });
  return true;
}
