// What came of the queue's last run, until the person dismisses it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SummaryEntry, SummaryView } from '../../src/core/views/queue';
import { SUMMARY_HEADINGS, SUMMARY_PARTS, type SummaryPart } from '../../src/core/wording/dispatching';
import { act, openItem } from '../actions';
import { Icon, IconButton, PlainButton, type Tone } from '../controls';
import { Part } from '../panel';
import { Ago } from '../parts';
import { isReadOnly, type Sheet } from '../state';
import { LastWords, OutputButton } from './workers';

const LOOKS: Record<SummaryPart, { icon: string; tone: Tone; counted: string; sheet: Sheet }> = {
  planned: { icon: 'checklist', tone: 'info', counted: 'planned', sheet: 'approval' },
  reported: { icon: 'pass', tone: 'good', counted: 'reported', sheet: 'review' },
  asking: { icon: 'question', tone: 'warn', counted: 'asking', sheet: 'hold' },
  failed: { icon: 'error', tone: 'bad', counted: 'failed', sheet: 'details' },
  waiting: { icon: 'watch', tone: 'quiet', counted: 'waiting', sheet: 'details' },
};

const ENDINGS: Record<SummaryView['state'], string> = {
  empty: 'finished',
  'waiting-on-dependencies': 'finished',
  'waiting-on-you': 'finished',
  paused: 'paused',
  interrupted: 'was stopped',
  outage: 'could not work',
  error: 'could not go on',
};

function Entry({ part, entry }: { part: SummaryPart; entry: SummaryEntry }): JSX.Element {
  const { item, title, text, verdicts = [], log } = entry;
  const { icon, tone, sheet } = LOOKS[part];
  const passed = verdicts.filter(({ verdict }) => verdict === 'pass').length;
  return (
    <li class="receipt">
      <Icon name={icon} tone={tone} />
      <div>
        <PlainButton look="link" title={item} onClick={() => openItem(item, sheet)}>
          {title}
        </PlainButton>
        <div class="quiet" title={text}>
          {text}
        </div>
        {verdicts.length > 0 && <div class="quiet">{`Verifier: ${passed} of ${verdicts.length} criteria pass`}</div>}
        <OutputButton look="link" log={log} />
      </div>
    </li>
  );
}

export function QueueSummary({ summary }: { summary: SummaryView }): JSX.Element {
  const [expanded, setExpanded] = useState(false);
  const { state, agent, endedAt, message, next, lastWords } = summary;
  const parts = SUMMARY_PARTS.filter((part) => summary[part].length);
  const isFault = state === 'outage' || state === 'error';
  return (
    <div class="queue-summary" role="group" aria-label="Summary" data-tone={isFault ? 'bad' : undefined}>
      <div class="line">
        <button type="button" class="line words" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          <span>
            <strong>
              {agent} {ENDINGS[state]}
            </strong>{' '}
            <Ago at={endedAt} />
            <span class="counts quiet">
              {parts.map((part) => `${summary[part].length}\u00a0${LOOKS[part].counted}`).join(' · ') || 'No run'}
            </span>
          </span>
        </button>
        <IconButton
          icon="close"
          label="Dismiss the summary"
          disabled={isReadOnly()}
          onClick={() => act({ type: 'dismissSummary' })}
        />
      </div>
      {isFault && <p>{`${message} ${next}`}</p>}
      {expanded && !isFault && !parts.length && <p>{message}</p>}
      <LastWords text={lastWords} />
      {expanded &&
        parts.map((part) => (
          <Part key={part} title={SUMMARY_HEADINGS[part]}>
            <ul class="list">
              {summary[part].map((entry) => (
                <Entry key={entry.item} part={part} entry={entry} />
              ))}
            </ul>
          </Part>
        ))}
    </div>
  );
}
