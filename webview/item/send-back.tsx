// Sending an item back. An agent can write a comment through a command, so each way shows every comment that it seals.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Card } from '../../src/core/card';
import { type LineComment, placeText } from '../../src/core/comments';
import { plural, t } from '../../src/core/language';
import type { Picked } from '../../src/core/protocol';
import { withoutControls } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import { act, refusalText, refuse } from '../actions';
import { handleKey, SUBMIT_KEY } from '../bindings';
import { Button, TextBox } from '../controls';
import { goOn, goOnOrClose } from '../deciding/morning';
import { ask, send } from '../host';
import { moved } from '../moves';
import { MainKey } from '../panel';
import { isReadOnly, keepNote, state } from '../state';
import { CommentBody } from './comments';
import { useFocusOnUnfold } from './note-action';
import { WillBeRebuilt } from './stack';

interface Unsent {
  id: string;
  comments: LineComment[];
}

const noteKey = (id: string): string => `${id}:send-back`;
/** Set while the note is one that "Give it back to a worker" asked for. */
const giveBackKey = (id: string): string => `${id}:give-back`;

/** `shown` are the comments of each item that are on the page. Resolves with the reason, if the host refuses. */
export async function sendBack(
  cards: Picked[],
  note: string,
  shown: readonly Unsent[],
  cannotLand?: boolean,
): Promise<string | undefined> {
  const seen = cards.map(({ id, version }) => ({
    id,
    version,
    comments: shown.find((one) => one.id === id)?.comments ?? [],
  }));
  const refusal = await send({ type: 'sendBack', cards: seen, note, cannotLand });
  if (refusal) return refusalText(refusal);
  moved(cards, 'planned');
  if (cards.length === 1) goOn(cards[0]!.id);
  return undefined;
}

/** For a dialog, which has no details of its cards. They are read again whenever `attempt` changes. */
export function useUnsent(cards: Picked[], attempt: unknown): Unsent[] {
  const [unsent, setUnsent] = useState<Unsent[]>([]);
  const ids = cards.map(({ id }) => id);
  useLayoutEffect(() => {
    if (ids.length) void ask<Unsent[]>({ type: 'unsentComments', ids }).then(({ result }) => setUnsent(result ?? []));
  }, [String(ids), attempt]);
  return unsent;
}

export function CommentsToSend({ items }: { items: readonly Unsent[] }): JSX.Element | null {
  const all = items.flatMap(({ id, comments }) => comments.map((comment) => ({ id, comment })));
  if (!all.length) return null;
  const label = plural(all.length, '{0} comment goes with it', '{0} comments go with it');
  return (
    <div class="to-send">
      <strong>{label}</strong>
      <ul class="list comments" aria-label={label} tabIndex={0}>
        {all.map(({ id, comment }) => (
          <li key={comment.id}>
            <span class="quiet words">
              {items.length > 1 && `${id} · `}
              {withoutControls(placeText(comment))}
            </span>
            <CommentBody comment={comment} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function beginSendBack(id: string): void {
  keepNote(noteKey(id), state.notes[noteKey(id)] ?? '');
}

/** The worker of a teammate's pull request is in their clone. */
async function startWorker({ card, change, branch }: ItemDetail): Promise<void> {
  if (card.away && branch?.fetched) return;
  await act({ type: 'chat', id: card.id, for: 'implement', apart: !change?.inCheckout.length });
}

/** Sends it back and starts a worker: at once, unless there are comments or a note for the person to see first. */
export async function giveBack(detail: ItemDetail): Promise<void> {
  const { card, review } = detail;
  const begun = state.notes[noteKey(card.id)] ?? '';
  if (review?.unsent.length || begun.trim()) {
    keepNote(giveBackKey(card.id), 'yes');
    return beginSendBack(card.id);
  }
  const refusal = await sendBack([card], '', [], true);
  if (refusal) return refuse(refusal);
  keepNote(noteKey(card.id));
  goOnOrClose(card.id);
  await startWorker(detail);
}

interface SendBackProps {
  detail: ItemDetail;
  /** The version of the card that the person has seen. */
  card: Card;
  onSent: () => unknown;
  /** The sheet's buttons, given the one that unfolds this in their place. */
  children: (button: JSX.Element) => ComponentChildren;
}

export function SendBack({ detail, card, onSent, children }: SendBackProps): JSX.Element {
  const { id } = card;
  const note = state.notes[noteKey(id)];
  const comments = (detail.review?.unsent ?? []).map(({ fate: _fate, now: _now, ...comment }) => comment);
  const element = useFocusOnUnfold(note);
  if (note === undefined) {
    const button = (
      <Button
        key="send back"
        primary={comments.length > 0}
        disabled={isReadOnly(card)}
        onClick={() => beginSendBack(id)}
      >
        {comments.length
          ? plural(comments.length, 'Send back with {0} comment', 'Send back with {0} comments')
          : t('Send back with a note')}
      </Button>
    );
    return <div class="buttons">{children(comments.length ? <MainKey>{button}</MainKey> : button)}</div>;
  }

  function fold(): void {
    keepNote(noteKey(id));
    keepNote(giveBackKey(id));
  }

  async function submit(): Promise<void> {
    const startsWorker = giveBackKey(id) in state.notes;
    if (!note?.trim() && !comments.length && !startsWorker)
      return refuse(t('Write something under “Note for the next worker” first, or comment on a line.'));
    const refusal = await sendBack([card], note ?? '', [{ id, comments }], startsWorker);
    if (refusal) return refuse(refusal);
    fold();
    onSent();
    if (startsWorker) await startWorker(detail);
  }

  // Escape on a written note falls through and closes the panel, which keeps the note.
  return (
    <div class="stack" ref={element} onKeyDown={(event) => handleKey(event, note ? {} : { Escape: fold })}>
      <WillBeRebuilt ids={[id]} />
      <CommentsToSend items={[{ id, comments }]} />
      <TextBox
        label={t('Note for the next worker')}
        placeholder={comments.length ? t('Optional') : undefined}
        value={note}
        onInput={(text) => keepNote(noteKey(id), text)}
        onSubmit={submit}
      />
      <div class="buttons">
        <MainKey>
          <Button primary title={SUBMIT_KEY} onClick={submit}>
            {t('Send back')}
          </Button>
        </MainKey>
        <Button onClick={fold}>{note ? t('Discard the note') : t('Cancel')}</Button>
      </div>
    </div>
  );
}
