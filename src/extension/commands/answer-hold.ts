import * as vscode from 'vscode';
import { answerText } from '../../core/answers';
import { grantLines } from '../../core/grants';
import { cardOf } from '../../core/item';
import type { Card } from '../../core/card';
import type { Hold } from '../../core/log/state';
import { Refusal } from '../../core/refusal';
import { bullets, count, duration, oneLine, paragraphs } from '../../core/text';
import type { Draft } from '../../core/views/item';
import { openHolds } from '../../operations/open-holds';
import { answerHold, cancelHold, saveDraft } from '../../operations/person/holds';
import { move } from '../../operations/person/move';
import { readDraft } from '../../store/drafts';
import { workedApart } from '../../operations/views/change';
import { offerToCarryOn } from '../chat';
import type { LiveBoard } from '../live-board';
import { confirm, plain, showRefusal } from '../messages';
import { BACK, askQuestion, askText } from './ask-question';
import { currentBoard } from './context';
import type { CommandContext } from './context';

interface Asked {
  live: LiveBoard;
  card: Card;
  hold: Hold;
}

const TITLE = 'Answer Hold';

/** Every step is kept as a draft, so leaving or reloading loses nothing. */
async function fillIn({ live, card, hold }: Asked): Promise<Draft | undefined> {
  const saved = readDraft(live.place, hold);
  const draft = {
    answers: hold.questions.map((_, index) => saved?.answers[index] ?? { choices: [], text: '' }),
    reason: saved?.reason ?? '',
  };
  const keep = (change: Partial<Draft>): void =>
    saveDraft(live.writable(), card.id, hold.id, Object.assign(draft, change));
  const totalSteps = hold.questions.length + 1;
  for (let index = 0; index < totalSteps;) {
    const step = { title: plain(`${TITLE}: ${card.id}`), step: index + 1, totalSteps };
    const [question, answer, at] = [hold.questions[index], draft.answers[index], index];
    const outcome =
      question && answer
        ? await askQuestion(step, question, answer, (given) => keep({ answers: draft.answers.with(at, given) }))
        : await askText(
            step,
            'Why? Later agents are given your reason.',
            draft.reason,
            (reason) => keep({ reason }),
            false,
          );
    if (outcome === undefined) return undefined;
    if (typeof outcome === 'string') keep({ reason: outcome });
    index += outcome === BACK ? -1 : 1;
  }
  return draft;
}

async function answer(asked: Asked): Promise<void> {
  const { live, card, hold } = asked;
  const draft = await fillIn(asked);
  if (!draft) return;
  const wanted = grantLines(hold);
  const detail = paragraphs(
    wanted.length > 0 && `Allow and Resume grants more than you approved:\n${bullets(wanted)}`,
    ...hold.questions.map((question, index) => `${question.prompt}\n→ ${answerText(draft.answers[index])}`),
    draft.reason && `Why: ${draft.reason}`,
  );
  const choices = wanted.length
    ? (['Allow and Resume', 'Resume Without Allowing'] as const)
    : (['Answer and Resume'] as const);
  const secrets = hold.secrets?.length ? `, and let its change hold ${count(hold.secrets.length, 'secret')}` : '';
  const choice = await confirm(`Answer ${card.id}${secrets}?`, detail, ...choices);
  if (!choice) return;
  await live.decide((board, person) =>
    answerHold(board, person, { ...card, ...draft, hold: hold.id, allow: choice === 'Allow and Resume' }),
  );
  void offerToCarryOn(card.id, hold.for, workedApart(live.board(), card.id)).catch(showRefusal);
}

function askWhy(): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title: TITLE, prompt: 'Why?', ignoreFocusOut: true });
}

async function cancel({ live, card, hold }: Asked): Promise<void> {
  const reason = await askWhy();
  const detail = 'Its questions become void, and the card waits for you to send it back or drop it.';
  if (reason === undefined || !(await confirm(`Cancel the hold on ${card.id}?`, detail, 'Cancel the Hold'))) return;
  await live.decide((board, person) => cancelHold(board, person, { ...card, hold: hold.id, reason }));
}

async function finish({ live, card, hold }: Asked): Promise<void> {
  const note = await askWhy();
  const detail = `${card.title}\n\nIt has ${count(hold.questions.length, 'open question')}, and no report.`;
  if (note === undefined || !(await confirm(`Confirm ${card.id} done?`, detail, 'Confirm Done Anyway'))) return;
  await live.decide((board, person) =>
    move(board, person, { cards: [card], to: 'done', gesture: 'menu', note, anyway: true }),
  );
}

export async function answerHoldInPalette(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const board = live.board();
  const picks = openHolds(board, live.catalog).map(({ item, hold }) => ({
    label: plain(item.file.title),
    description: plain(`${item.id} · waiting for ${duration(Date.now() - Date.parse(hold.at))}`),
    detail: plain(oneLine(hold.questions[0]?.prompt ?? '')),
    asked: { live, card: cardOf(item, board), hold },
  }));
  if (!picks.length) throw new Refusal({ kind: 'noQuestions' });
  const picked =
    picks.length === 1
      ? picks[0]
      : await vscode.window.showQuickPick(picks, { title: TITLE, matchOnDescription: true });
  if (!picked) return;
  const { card, hold } = picked.asked;
  const actions = [
    { label: `Answer ${count(hold.questions.length, 'question')}`, detail: picked.detail, act: answer },
    { label: 'Cancel the hold', act: cancel },
    { label: 'Confirm done past it', act: finish },
  ];
  const options = { title: plain(`${TITLE}: ${card.title}`), placeHolder: oneLine(hold.reason), ignoreFocusOut: true };
  await (await vscode.window.showQuickPick(actions, options))?.act(picked.asked);
  await live.refresh([card.id]);
}
