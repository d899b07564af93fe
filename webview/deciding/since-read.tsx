import type { JSX } from 'preact';
import { describeParts } from '../../src/core/contract-parts';
import { t } from '../../src/core/language';
import { withoutControls } from '../../src/core/text';
import type { ApprovalSheet, DiffLine, ReadPart } from '../../src/core/views/approval';
import { Part } from '../panel';
import { Byline, Callout } from '../parts';

const TITLES: Record<ReadPart, string> = {
  plan: t('What changed in the plan'),
  settings: t("What changed in the plan's scope and tests"),
  description: t('What changed in the title or description'),
  testCases: t('What changed in the test cases'),
};

function Line({ kind, text }: DiffLine): JSX.Element {
  const Tag = ({ added: 'ins', removed: 'del', same: 'div' } as const)[kind];
  return <Tag>{withoutControls(text)}</Tag>;
}

/** Leads a second approval: what the person asked for, and what differs from what they read then. */
export function SinceRead({ approval: { since, changed } }: { approval: ApprovalSheet }): JSX.Element {
  return (
    <>
      {changed.length > 0 && (
        <Callout tone="warn">
          <strong>{t('Changed since approval: {0}.', describeParts(changed))}</strong>
        </Callout>
      )}
      {since?.note && (
        <Part title={t('Your note')} aside={<Byline by={since.by} at={since.at} />}>
          <p class="box words">{since.note}</p>
        </Part>
      )}
      {since?.diffs?.map(({ part, hunks }) => (
        <Part key={part} title={TITLES[part]}>
          {hunks.map((lines, hunk) => (
            <div key={hunk} class="plan-diff">
              {lines.map((line, at) => (
                <Line key={at} {...line} />
              ))}
            </div>
          ))}
        </Part>
      ))}
      {since?.note && since.diffs?.length === 0 && (
        <Callout tone="warn">{t('The plan has not changed since your note.')}</Callout>
      )}
      {since && !since.diffs && (
        <p class="quiet">
          {t('This clone does not have the earlier plan, so it cannot show what changed. Read all of it.')}
        </p>
      )}
    </>
  );
}
