import type { JSX } from 'preact';
import type { Status } from '../../src/core/states';
import type { ItemDetail, Review } from '../../src/core/views';
import { act, closePanel, refuse } from '../actions';
import { Button } from '../controls';
import { sendMove } from '../moves';
import { Callout, Testing } from '../parts';
import { isReadOnly } from '../state';
import { NoteAction } from './note-action';
import { useSeenCard } from './seen-version';

export function ReviewActions({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { card, holds, testing } = detail;
  const { id } = card;
  const { seenCard, notice } = useSeenCard(card);
  const disabled = isReadOnly(card);
  const isDone = card.status === 'done';
  const doubts = [!review.report && 'There is no report.', holds.length > 0 && 'A question is still open.'].filter(
    Boolean,
  );

  async function move(to: Status, extras: Parameters<typeof sendMove>[1]): Promise<boolean> {
    const refusal = await sendMove({ cards: [seenCard], to, gesture: 'menu' }, extras);
    if (refusal) refuse(refusal);
    return !refusal;
  }

  async function sendBack(note: string): Promise<boolean> {
    const sent = await move('planned', { note });
    if (sent) closePanel();
    return sent;
  }

  const chores = (
    <>
      <Button disabled={disabled || Boolean(testing)} onClick={() => act({ type: 'retest', id })}>
        Run tests again
      </Button>
      {review.hasDiff && (isDone ? !review.commit : review.report) && (
        <Button primary={isDone} disabled={disabled} onClick={() => act({ type: 'commit', id })}>
          Commit this item
        </Button>
      )}
    </>
  );
  return (
    <>
      {testing && <Testing id={id} progress={testing} />}
      <div role="status">
        {review.commit && (
          <Callout tone="good" icon="git-commit">
            Committed as <code>{review.commit.slice(0, 10)}</code>. Nothing was pushed.
          </Callout>
        )}
      </div>
      {isDone ? (
        <div class="buttons">{chores}</div>
      ) : (
        <>
          {notice}
          {doubts.length > 0 && <Callout tone="warn">{doubts.join(' ')}</Callout>}
          <NoteAction
            noteKey={`${id} send back`}
            label="Note for the next worker"
            submitLabel="Send back"
            submit={sendBack}
          >
            {(begin) => (
              <>
                <Button primary disabled={disabled} onClick={() => move('done', doubts.length ? { anyway: true } : {})}>
                  {doubts.length ? 'Confirm done anyway' : 'Confirm done'}
                </Button>
                <Button disabled={disabled} onClick={begin}>
                  Send back with a note
                </Button>
                {chores}
              </>
            )}
          </NoteAction>
        </>
      )}
    </>
  );
}
