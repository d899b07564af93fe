// Asks for the note or the reason that a move needs.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { findMove } from '../../src/core/states';
import { Button, TextBox } from '../controls';
import { WillBeRebuilt } from '../item/stack';
import { nameOf, sendMove } from '../moves';
import { Callout } from '../parts';
import { keepNote, state, update } from '../state';
import type { PendingMove } from '../state';

function close(): void {
  update({ pendingMove: undefined });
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

  async function submit(): Promise<void> {
    if (asks === 'reason' && !note.trim()) return setRefusal('Give a reason. It is kept with the item.');
    const reason = await sendMove(move, { note, ...(skipsReview && { anyway: true }) });
    if (reason) return setRefusal(reason);
    keepNote(key);
    close();
  }

  return (
    <dialog ref={dialog} aria-labelledby="note-title" onClose={close}>
      <h2 id="note-title">
        {label}: {cards.length === 1 ? cards[0]!.title : nameOf(cards)}
      </h2>
      {skipsReview && (
        <Callout tone="warn">There is no report to review{held && ', and a question is still open'}.</Callout>
      )}
      {!skipsReview && to !== 'submitted' && <WillBeRebuilt ids={cards.map(({ id }) => id)} drops={to === 'dropped'} />}
      <TextBox
        label={asks === 'note' ? 'Note for the next worker' : 'Reason'}
        value={note}
        onInput={(text) => keepNote(key, text)}
        onSubmit={submit}
      />
      <div role="alert">{refusal && <Callout tone="bad">{refusal}</Callout>}</div>
      <div class="buttons">
        <Button primary title="Ctrl/Cmd+Enter" onClick={submit}>
          {label}
        </Button>
        <Button onClick={close}>Cancel</Button>
      </div>
    </dialog>
  );
}
