import type { JSX } from 'preact';
import type { Grant } from '../../src/core/grants';
import { plural, t } from '../../src/core/language';
import { MODE_WORDS } from '../../src/core/modes';
import { Callout, Codes } from '../parts';
import { Say } from '../say';

/** All that "Allow and resume" would grant. */
export function AskedFor({ paths, tdd, secrets = [] }: Grant): JSX.Element {
  return (
    <div class="stack">
      {secrets.length > 0 && (
        <Callout tone="bad" icon="key">
          <strong>
            {plural(
              secrets.length,
              'The change holds what looks like {0} secret.',
              'The change holds what looks like {0} secrets.',
            )}
          </strong>{' '}
          {t('Allow only what is safe to publish: a commit keeps it for good.')}
          <ul class="list">
            {secrets.map(({ sort, path, line }, at) => (
              <li key={at}>
                <Say
                  text={t('{0} in {1}, line {2}')}
                  parts={[<strong>{sort}</strong>, <Codes values={[path]} />, line]}
                />
              </li>
            ))}
          </ul>
        </Callout>
      )}
      {tdd && (
        <Callout tone="warn" icon="beaker">
          <Say
            text={t('It asks for another mode than you approved: {0}. {1}')}
            parts={[<strong>{MODE_WORDS[tdd].label}</strong>, MODE_WORDS[tdd].effect]}
          />
        </Callout>
      )}
      {paths.length > 0 && (
        <Callout tone="warn" icon="unlock">
          <Say text={t('It asks to change more than you approved: {0}')} parts={[<Codes values={paths} />]} />
        </Callout>
      )}
    </div>
  );
}
