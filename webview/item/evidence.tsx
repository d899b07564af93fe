// The test runs that the board made itself.
import type { JSX } from 'preact';
import { plural, sentences, t } from '../../src/core/language';
import { describeMode } from '../../src/core/modes';
import { duration, listOf } from '../../src/core/text';
import type { Review, TestRunView } from '../../src/core/views/review';
import { Icon } from '../controls';
import type { IconLook } from '../controls';
import { Fold, Part } from '../panel';
import { Ago, Output } from '../parts';
import { Say } from '../say';

const OUTCOME_ICONS: Record<TestRunView['outcome'], IconLook> = {
  red: { name: 'error', tone: 'bad' },
  failing: { name: 'error', tone: 'bad' },
  green: { name: 'pass-filled', tone: 'good' },
  void: { name: 'circle-slash', tone: 'warn' },
};

function tally({ counts, exitCode }: TestRunView): string {
  if (!counts) return exitCode === undefined ? t('did not finish') : t('exit code {0}', exitCode);
  const { failed, passed, skipped, known } = counts;
  const parts = [
    failed && t('{0} failed', failed),
    t('{0} passed', passed),
    skipped && t('{0} skipped', skipped),
    known && plural(known, '{0} known failure', '{0} known failures'),
  ];
  return listOf(parts.flatMap((part) => part || []));
}

function FailedTests({ names }: { names: string[] }): JSX.Element {
  return (
    <ul class="list">
      {names.map((name) => (
        <li key={name} class="check-line">
          <Icon name="close" tone="bad" />
          <span>{name}</span>
        </li>
      ))}
    </ul>
  );
}

function TestRun({ name, run }: { name: string; run: TestRunView | undefined }): JSX.Element | null {
  if (!run) return null;
  const title = (
    <>
      <Icon {...OUTCOME_ICONS[run.outcome]} />
      <strong>{name}</strong>
      <span class="grow">{tally(run)}</span>
      <span class="quiet">{run.ms < 60_000 ? t('{0} s', (run.ms / 1000).toFixed(1)) : duration(run.ms)}</span>
    </>
  );
  return (
    <Fold title={title}>
      <p class="quiet">
        <Say
          text={sentences(
            t('Run by the board {0}.'),
            run.output === undefined && t('Its output is not in this clone.'),
          )}
          parts={[<Ago key="at" at={run.at} />]}
        />
      </p>
      <FailedTests names={run.failedTests} />
      {run.output && <Output label={t('{0}: output', name)} text={run.output} />}
    </Fold>
  );
}

/** 3, 4, 5, 9 as "3–5, 9". */
function ranges(lines: number[]): string {
  const parts = lines.map((line, at) => {
    if (lines[at - 1] !== line - 1) return `${at ? ', ' : ''}${line}`;
    return lines[at + 1] === line + 1 ? '' : `–${line}`;
  });
  return parts.join('');
}

function Coverage({ review: { green, uncovered } }: { review: Review }): JSX.Element | null {
  if (!green?.coverage?.total) return null;
  const { covered, total } = green.coverage;
  const title = (
    <>
      <strong>{t('Coverage')}</strong>
      <span class="grow">{plural(total, '{1} of {0} changed line ran', '{1} of {0} changed lines ran', covered)}</span>
    </>
  );
  return (
    <Fold title={title}>
      {uncovered.map(({ path, lines }) => (
        <div key={path} class="quiet">
          {lines.length === 1
            ? t('Not run: {0}, line {1}', path, ranges(lines))
            : t('Not run: {0}, lines {1}', path, ranges(lines))}
        </div>
      ))}
      {!uncovered.length && <p class="quiet">{t('The tests ran every changed line.')}</p>}
    </Fold>
  );
}

export function Evidence({ review }: { review: Review }): JSX.Element {
  const { red, green, recheck, tdd } = review;
  return (
    <Part title={t('Test runs')}>
      {!(red ?? green ?? recheck) && (
        <p class="quiet">{sentences(t('No run is recorded.'), tdd && t('The mode: {0}', describeMode(tdd)))}</p>
      )}
      <div class="folds">
        <TestRun name={t('Red')} run={red} />
        <TestRun name={t('Green')} run={green} />
        <TestRun name={t('Your run')} run={recheck} />
        <Coverage review={review} />
      </div>
    </Part>
  );
}
