import type { JSX } from 'preact';
import type { Grant } from '../../src/core/grants';
import { MODE_WORDS } from '../../src/core/modes';
import { count } from '../../src/core/text';
import { Callout, Codes } from '../parts';

/** All that "Allow and resume" would grant. */
export function AskedFor({ paths, tdd, secrets = [] }: Grant): JSX.Element {
  return (
    <div class="stack">
      {secrets.length > 0 && (
        <Callout tone="bad" icon="key">
          <strong>The change holds what looks like {count(secrets.length, 'secret')}.</strong> Allow only what is safe
          to publish: a commit keeps it for good.
          <ul class="list">
            {secrets.map(({ sort, path, line }, at) => (
              <li key={at}>
                <strong>{sort}</strong> in <Codes values={[`${path}:${line}`]} />
              </li>
            ))}
          </ul>
        </Callout>
      )}
      {tdd && (
        <Callout tone="warn" icon="beaker">
          It asks for another mode than you approved: <strong>{MODE_WORDS[tdd].label}</strong>. {MODE_WORDS[tdd].effect}
        </Callout>
      )}
      {paths.length > 0 && (
        <Callout tone="warn" icon="unlock">
          It asks to change more than you approved: <Codes values={paths} />
        </Callout>
      )}
    </div>
  );
}
