// Asks for the note or the reason that a move needs.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import { findMove } from '../../src/core/states';
import { SUBMIT_KEY } from '../bindings';
import { Button, TextBox } from '../controls';
import { CommentsToSend, sendBack, useUnsent } from '../item/send-back';
import { WillBeRebuilt } from '../item/stack';
import { nameOf, sendMove } from '../moves';
import { Callout, number } from '../parts';
import { keepNote, state, update } from '../state';
import type { PendingMove } from '../state';

function close(): void {
  update({ pendingMove: undefined });
}

const MOST_NAMED = 8;

/** Selected cards may be scrolled away, or in a folded lane. */
function Titles({ cards }: Pick<PendingMove, 'cards'>): JSX.Element {
  const more = cards.length - MOST_NAMED;
  return (
    <ul class="titles">
      {cards.slice(0, MOST_NAMED).map(({ id, title }) => (
        <li key={id} class="clip" title={title}>
          <span class="quiet">{id}</span> {title}
        </li>
      ))}
      {more > 0 && <li class="quiet">{t('And {0} more.', number(more))}</li>}
    </ul>
  );
}

export function NoteDialog({ move }: { move: PendingMove }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [refusal, setRefusal] = useState<string>();
  useLayoutEffect(() => dialog.current!.showModal(), []);

  const { cards, to } = move;
  const { label, asks } = cards.map((card) => findMove(card.status, to, 'person')!).find((each) => each.asks)!;
  const key = `${cards[0]!.id} ${to}`;
  const note = state.notes[key] ?? '';
  const skipsReview = to === 'done';
  const held = cards.some((card) => card.needs.some((need) => need.kind === 'question'));
  const unsent = useUnsent(asks === 'note' ? cards : [], refusal);

  async function submit(): Promise<void> {
    if (asks === 'reason' && !note.trim()) return setRefusal(t('Give a reason. It is kept with the item.'));
    setRefusal(undefined);
    const reason =
      asks === 'note'
        ? await sendBack(cards, note, unsent)
        : await sendMove(move, { note, ...(skipsReview && { anyway: true }) });
    if (reason) return setRefusal(reason);
    keepNote(key);
    close();
  }

  return (
    <dialog ref={dialog} aria-labelledby="note-title" onClose={close}>
      <h2 id="note-title">{t('{0}: {1}', label, cards.length === 1 ? cards[0]!.title : nameOf(cards))}</h2>
      {cards.length > 1 && <Titles cards={cards} />}
      {skipsReview && (
        <Callout tone="warn">
          {held ? t('There is no report to review, and a question is still open.') : t('There is no report to review.')}
        </Callout>
      )}
      {!skipsReview && to !== 'submitted' && <WillBeRebuilt ids={cards.map(({ id }) => id)} drops={to === 'dropped'} />}
      <CommentsToSend items={unsent} />
      <TextBox
        label={asks === 'note' ? t('Note for the next worker') : t('Reason')}
        value={note}
        onInput={(text) => keepNote(key, text)}
        onSubmit={submit}
      />
      <div role="alert">{refusal && <Callout tone="bad">{refusal}</Callout>}</div>
      <div class="buttons">
        <Button primary title={SUBMIT_KEY} onClick={submit}>
          {label}
        </Button>
        <Button onClick={close}>{t('Cancel')}</Button>
      </div>
    </dialog>
  );
}
