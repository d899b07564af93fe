// The test runs that the board made itself.
import type { JSX } from 'preact';
import { describeMode } from '../../src/core/modes';
import { count, duration } from '../../src/core/text';
import type { Review, TestRunView } from '../../src/core/views/review';
import { Icon } from '../controls';
import type { Tone } from '../controls';
import { Fold, Part } from '../panel';
import { Ago, Output } from '../parts';

const OUTCOME_ICONS: Record<TestRunView['outcome'], [string, Tone]> = {
  red: ['error', 'bad'],
  failing: ['error', 'bad'],
  green: ['pass-filled', 'good'],
  void: ['circle-slash', 'warn'],
};

function tally({ counts, exitCode }: TestRunView): string {
  if (!counts) return exitCode === undefined ? 'did not finish' : `exit code ${exitCode}`;
  const { failed, passed, skipped, known } = counts;
  const parts = [
    failed && `${failed} failed`,
    `${passed} passed`,
    skipped && `${skipped} skipped`,
    known && count(known, 'known failure'),
  ];
  return parts.filter(Boolean).join(', ');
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
  const [icon, tone] = OUTCOME_ICONS[run.outcome];
  const title = (
    <>
      <Icon name={icon} tone={tone} />
      <strong>{name}</strong>
      <span class="grow">{tally(run)}</span>
      <span class="quiet">{run.ms < 60_000 ? `${(run.ms / 1000).toFixed(1)} s` : duration(run.ms)}</span>
    </>
  );
  return (
    <Fold title={title}>
      <p class="quiet">
        Run by the board <Ago at={run.at} />.{run.output === undefined && ' Its output is not in this clone.'}
      </p>
      <FailedTests names={run.failedTests} />
      {run.output && <Output label={`${name}: output`} text={run.output} />}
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
      <strong>Coverage</strong>
      <span class="grow">
        {covered} of {count(total, 'changed line')} ran
      </span>
    </>
  );
  return (
    <Fold title={title}>
      {uncovered.map(({ path, lines }) => (
        <div key={path} class="quiet">
          Not run: {path}, {lines.length === 1 ? 'line' : 'lines'} {ranges(lines)}
        </div>
      ))}
      {!uncovered.length && <p class="quiet">The tests ran every changed line.</p>}
    </Fold>
  );
}

export function Evidence({ review }: { review: Review }): JSX.Element {
  const { red, green, recheck, tdd } = review;
  return (
    <Part title="Test runs">
      {!(red ?? green ?? recheck) && <p class="quiet">No run is recorded.{tdd && ` The mode: ${describeMode(tdd)}`}</p>}
      <div class="folds">
        <TestRun name="Red" run={red} />
        <TestRun name="Green" run={green} />
        <TestRun name="Your run" run={recheck} />
        <Coverage review={review} />
      </div>
    </Part>
  );
}
