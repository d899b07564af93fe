import * as vscode from 'vscode';
import { answerText } from '../../core/answers';
import { grantLines } from '../../core/grants';
import { cardOf } from '../../core/item';
import type { Card } from '../../core/card';
import type { Hold } from '../../core/log/state';
import type { Answer } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { bullets, duration, oneLine, paragraphs } from '../../core/text';
import type { Draft } from '../../core/views/item';
import { openHolds } from '../../operations/open-holds';
import { answerHold, cancelHold, saveDraft } from '../../operations/person/holds';
import { move } from '../../operations/person/move';
import { readDraft } from '../../store/drafts';
import { workedApart } from '../../operations/views/change';
import { offerToCarryOn } from '../chat';
import { forPerson, plural, t } from '../language';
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

/** The card writes the same draft, even while the palette is open, so it is read anew for every use. */
function draftOf({ live, hold }: Asked): Draft {
  const saved = readDraft(live.place, hold);
  return {
    answers: hold.questions.map((_, index) => saved?.answers[index] ?? { choices: [], text: '' }),
    reason: saved?.reason ?? '',
  };
}

/** Every step is kept as a draft, so leaving or reloading loses nothing. */
async function fillIn(asked: Asked): Promise<Draft | undefined> {
  const { live, card, hold } = asked;
  const keep = (change: Partial<Draft>): void => {
    saveDraft(live.writable(), card.id, hold.id, { ...draftOf(asked), ...change });
    live.refreshSoon();
  };
  const totalSteps = hold.questions.length + 1;
  for (let index = 0; index < totalSteps;) {
    const step = { title: plain(t('Answer Hold: {0}', card.id)), step: index + 1, totalSteps };
    const { answers, reason } = draftOf(asked);
    const [question, answer, at] = [hold.questions[index], answers[index], index];
    const keepAnswer = (given: Answer): void => keep({ answers: draftOf(asked).answers.with(at, given) });
    const outcome =
      question && answer
        ? await askQuestion(step, question, answer, keepAnswer)
        : await askText(
            step,
            t('Why? Later agents are given your reason.'),
            reason,
            (typed) => keep({ reason: typed }),
            false,
          );
    if (outcome === undefined) return undefined;
    index += outcome === BACK ? -1 : 1;
  }
  return draftOf(asked);
}

async function answer(asked: Asked): Promise<void> {
  const { live, card, hold } = asked;
  const draft = await fillIn(asked);
  if (!draft) return;
  const wanted = forPerson(() => grantLines(hold));
  const detail = paragraphs(
    wanted.length > 0 && `${t('Allow and Resume grants more than you approved:')}\n${bullets(wanted)}`,
    ...hold.questions.map((question, index) => `${question.prompt}\n→ ${answerText(draft.answers[index])}`),
    draft.reason && t('Why: {0}', draft.reason),
  );
  const allow = t('Allow and Resume');
  const choices = wanted.length ? [allow, t('Resume Without Allowing')] : [t('Answer and Resume')];
  const secrets = hold.secrets?.length ?? 0;
  const question = secrets
    ? plural(
        secrets,
        'Answer {1}, and let its change hold {0} secret?',
        'Answer {1}, and let its change hold {0} secrets?',
        card.id,
      )
    : t('Answer {0}?', card.id);
  const choice = await confirm(question, detail, ...choices);
  if (!choice) return;
  await live.decide((board, person) =>
    answerHold(board, person, { ...card, ...draft, hold: hold.id, allow: choice === allow }),
  );
  void offerToCarryOn(card.id, hold.for, workedApart(live.board(), card.id)).catch(showRefusal);
}

function askWhy(): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title: t('Answer Hold'), prompt: t('Why?'), ignoreFocusOut: true });
}

async function cancel({ live, card, hold }: Asked): Promise<void> {
  const reason = await askWhy();
  const detail = t('Its questions become void, and the card waits for you to give it to an agent again, or drop it.');
  if (reason === undefined || !(await confirm(t('Cancel the hold on {0}?', card.id), detail, t('Cancel the Hold'))))
    return;
  await live.decide((board, person) => cancelHold(board, person, { ...card, hold: hold.id, reason }));
}

async function finish({ live, card, hold }: Asked): Promise<void> {
  const note = await askWhy();
  const open = plural(
    hold.questions.length,
    'It has {0} open question, and no report.',
    'It has {0} open questions, and no report.',
  );
  if (note === undefined) return;
  if (!(await confirm(t('Confirm {0} done?', card.id), paragraphs(card.title, open), t('Confirm Done Anyway')))) return;
  await live.decide((board, person) =>
    move(board, person, { cards: [card], to: 'done', gesture: 'menu', note, anyway: true }),
  );
}

export async function answerHoldInPalette(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const board = live.board();
  const picks = openHolds(board, live.catalog).map(({ item, hold }) => ({
    label: plain(item.file.title),
    description: plain(
      t(
        '{0} · waiting for {1}',
        item.id,
        forPerson(() => duration(Date.now() - Date.parse(hold.at))),
      ),
    ),
    detail: plain(oneLine(hold.questions[0]?.prompt ?? '')),
    asked: { live, card: cardOf(item, board), hold },
  }));
  if (!picks.length) throw new Refusal({ kind: 'noQuestions' });
  const picked =
    picks.length === 1
      ? picks[0]
      : await vscode.window.showQuickPick(picks, { title: t('Answer Hold'), matchOnDescription: true });
  if (!picked) return;
  const { card, hold } = picked.asked;
  const actions = [
    {
      label: plural(hold.questions.length, 'Answer {0} question', 'Answer {0} questions'),
      detail: picked.detail,
      act: answer,
    },
    {
      label: t('Read it all on the card'),
      act: () => context.pages.reveal({ type: 'reveal', id: card.id, sheet: 'hold' }),
    },
    { label: t('Cancel the hold'), act: cancel },
    { label: t('Confirm done past it'), act: finish },
  ];
  const options = {
    title: plain(t('Answer Hold: {0}', card.title)),
    placeHolder: oneLine(hold.reason),
    ignoreFocusOut: true,
  };
  await (await vscode.window.showQuickPick(actions, options))?.act(picked.asked);
  await live.refresh([card.id]);
}
