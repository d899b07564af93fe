import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import { listOf } from '../../src/core/text';
import { command } from '../actions';
import { PlainButton } from '../controls';
import { Callout } from '../parts';

/** It is no part of Needs you, since nothing waits for it. Once hidden, it comes back only for other branches. */
export function SwitchOffer({ branches }: { branches: string[] }): JSX.Element | null {
  const [hidden, setHidden] = useState<string[]>([]);
  if (branches.every((branch) => hidden.includes(branch))) return null;
  const hide = (): void => {
    setHidden([...hidden, ...branches]);
    document.getElementById('search')?.focus();
  };
  return (
    <Callout tone="quiet" icon="git-commit">
      {t("The board's uncommitted files would stop a switch to {0}.", listOf(branches))}{' '}
      <PlainButton look="link" onClick={() => command('commitBoard')}>
        {t('Commit Board')}
      </PlainButton>
      {' · '}
      <PlainButton look="link" onClick={hide}>
        {t('Not now')}
      </PlainButton>
    </Callout>
  );
}
