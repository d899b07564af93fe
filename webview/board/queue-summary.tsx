// What came of the queue's last run, until the person dismisses it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sentences, t } from '../../src/core/language';
import type { SummaryEntry, SummaryView } from '../../src/core/views/queue';
import { SUMMARY_HEADINGS, SUMMARY_PARTS, type SummaryPart } from '../../src/core/wording/dispatching';
import { act, openItem } from '../actions';
import { Icon, IconButton, PlainButton, type Tone } from '../controls';
import { Part } from '../panel';
import { Ago } from '../parts';
import { isReadOnly, type Sheet } from '../state';
import { LastWords, OutputButton } from './workers';

const LOOKS: Record<SummaryPart, { icon: string; tone: Tone; counted: (items: number) => string; sheet: Sheet }> = {
  planned: { icon: 'checklist', tone: 'info', counted: (items) => t('{0} planned', items), sheet: 'approval' },
  reported: { icon: 'pass', tone: 'good', counted: (items) => t('{0} reported', items), sheet: 'review' },
  asking: { icon: 'question', tone: 'warn', counted: (items) => t('{0} asking', items), sheet: 'hold' },
  failed: { icon: 'error', tone: 'bad', counted: (items) => t('{0} failed', items), sheet: 'details' },
  waiting: { icon: 'watch', tone: 'quiet', counted: (items) => t('{0} waiting', items), sheet: 'details' },
};

function endingOf({ state, agent }: SummaryView): string {
  switch (state) {
    case 'empty':
    case 'waiting-on-dependencies':
    case 'waiting-on-you':
      return t('{0} finished', agent);
    case 'paused':
      return t('{0} paused', agent);
    case 'interrupted':
      return t('{0} was stopped', agent);
    case 'outage':
      return t('{0} could not work', agent);
    case 'error':
      return t('{0} could not go on', agent);
  }
}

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
        {verdicts.length > 0 && (
          <div class="quiet">{t('Verifier: {0} of {1} criteria pass', passed, verdicts.length)}</div>
        )}
        <OutputButton look="link" log={log} />
      </div>
    </li>
  );
}

export function QueueSummary({ summary }: { summary: SummaryView }): JSX.Element {
  const [expanded, setExpanded] = useState(false);
  const { state, endedAt, message, next, lastWords } = summary;
  const parts = SUMMARY_PARTS.filter((part) => summary[part].length);
  const isFault = state === 'outage' || state === 'error';
  return (
    <div class="queue-summary" role="group" aria-label={t('Summary')} data-tone={isFault ? 'bad' : undefined}>
      <div class="line">
        <button type="button" class="line words" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          <Icon name={expanded ? 'chevron-down' : 'chevron-right'} />
          <span>
            <strong>{endingOf(summary)}</strong> <Ago at={endedAt} />
            <span class="counts quiet">
              {parts.map((part) => LOOKS[part].counted(summary[part].length).replace(' ', '\u00a0')).join(' · ') ||
                t('No run')}
            </span>
          </span>
        </button>
        <IconButton
          icon="close"
          label={t('Dismiss the summary')}
          disabled={isReadOnly()}
          onClick={() => act({ type: 'dismissSummary' })}
        />
      </div>
      {isFault && <p>{sentences(message, next)}</p>}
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
