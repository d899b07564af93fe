import { useEffect, useMemo, useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { Writing } from '../../src/core/writing';
import { refusalText, refuse } from '../actions';
import { ask, send } from '../host';
import { Draft } from './draft';

function draftOf(of: string, redraw: () => void): Draft {
  return new Draft({
    async read() {
      const { error, result } = await ask<Writing>({ type: 'readWriting', of });
      return error ? undefined : { writing: result ?? undefined };
    },
    async keep(writing) {
      const error = await send({ type: 'keepWriting', of, writing });
      if (error) refuse(refusalText(error));
      return !error;
    },
    redraw,
    refuseUnseen: () => refuse(t('The draft was just changed elsewhere. Read it, and try again.')),
  });
}

/** `of` is an item's id, or the type of a new item. */
export function useDraft(of: string): Draft {
  const [, setDrawn] = useState(0);
  const draft = useMemo(() => draftOf(of, () => setDrawn((drawn) => drawn + 1)), [of]);
  useEffect(() => {
    void draft.load();
    window.addEventListener('focus', draft.load);
    window.addEventListener('blur', draft.flush);
    return () => {
      window.removeEventListener('focus', draft.load);
      window.removeEventListener('blur', draft.flush);
      draft.flush();
    };
  }, [draft]);
  return draft;
}
