// A plan in the order in which it is judged: what is meant, then what it may touch, then the small print.
import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import { describeMode } from '../../src/core/modes';
import type { ApprovalSheet } from '../../src/core/views/approval';
import type { Terms } from '../../src/core/writing';
import { withoutControls } from '../../src/core/text';
import { Icon } from '../controls';
import { Document, OpenFileButton } from '../item/documents';
import { Markdown } from '../item/markdown';
import { Fact, Fold, Part } from '../panel';
import { Callout, Codes } from '../parts';
import { Say } from '../say';

interface Shown {
  approval: ApprovalSheet;
}

export function Warnings({ approval, warnings = approval.warnings }: Shown & { warnings?: string[] }): JSX.Element {
  const { contract, projectTest } = approval;
  return (
    <div class="stack">
      {projectTest !== undefined && (
        <Callout tone="warn">
          <Say
            text={t('This plan has a test command of its own, which the board will run: {0}')}
            parts={[<Codes key="test" values={contract.test ? [contract.test] : []} />]}
          />
        </Callout>
      )}
      {warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
    </div>
  );
}

export function Scope({ approval }: Shown): JSX.Element {
  return (
    <Part title={t('May change')}>
      <ul class="scope">
        {approval.scope.map((line) => (
          <li key={line}>{withoutControls(line)}</li>
        ))}
      </ul>
    </Part>
  );
}

/** A mode that such an item would not have by itself is said early. */
export function UnusualMode({
  approval: { unusualMode, contract },
  chosen,
}: Shown & { chosen?: TddMode }): JSX.Element | null {
  return unusualMode ? <p>{describeMode(chosen ?? contract.tdd)}</p> : null;
}

interface CommandsProps {
  approval: Pick<ApprovalSheet, 'granted' | 'matchedFiles' | 'projectTest'> & Pick<Terms, 'contract'>;
}

export function Commands({ approval: { contract, granted, matchedFiles, projectTest } }: CommandsProps): JSX.Element {
  return (
    <div class="folds">
      <Fold title={t('Commands and globs')} open={projectTest !== undefined}>
        <dl class="facts contract">
          <Fact name={t('Test command')}>
            <Codes values={contract.test ? [contract.test] : []} />
            {projectTest !== undefined && (
              <div>
                <Icon name="warning" tone="warn" /> <strong>{t("Differs from the project's:")}</strong>{' '}
                <Codes values={projectTest ? [projectTest] : []} />
              </div>
            )}
          </Fact>
          <Fact name={t('Checks')}>
            <Codes values={contract.checks ?? []} />
          </Fact>
          <Fact name={t('Scope')}>
            <Codes values={contract.scope} />
            <div class="quiet">{plural(matchedFiles, 'Matches {0} file today', 'Matches {0} files today')}</div>
          </Fact>
          {contract.alwaysInScope && (
            <Fact name={t('Always in scope')}>
              <Codes values={contract.alwaysInScope} />
            </Fact>
          )}
          {granted.length > 0 && (
            <Fact name={t('Also allowed')}>
              <Codes values={granted} />
            </Fact>
          )}
          <Fact name={t('Test files')}>
            {contract.tests === 'inline' ? t('Inside the source files') : <Codes values={contract.tests} />}
          </Fact>
          <Fact name={t('Result files')}>
            <Codes values={[...contract.junit, ...contract.coverage]} />
          </Fact>
          <Fact name={t('Known failures')}>
            <Codes values={contract.knownFailures} />
          </Fact>
        </dl>
      </Fold>
    </div>
  );
}

function Text({ title, text, aside }: { title: string; text?: string; aside?: JSX.Element }): JSX.Element | null {
  return text?.trim() ? (
    <Part title={title} aside={aside}>
      <Markdown text={text} />
    </Part>
  ) : null;
}

interface Planned extends Shown {
  id: string;
  body: string;
}

/** Where no plan states a goal, the description is all that says what is meant. */
export function Goal({ id, body, approval: { plan } }: Planned): JSX.Element | null {
  if (!plan.goal) return <Document id={id} file="item.md" title={t('Description')} text={body} />;
  return <Text title={t('Goal')} text={plan.goal} aside={<OpenFileButton id={id} file="plan.md" />} />;
}

export function DecisionsAndSteps({ approval: { plan } }: Shown): JSX.Element {
  return (
    <>
      <Text title={t('Decisions')} text={plan.decisions} />
      <Text title={t('Steps')} text={plan.steps} />
    </>
  );
}

export function TheRest({ id, body, approval, testCases }: Planned & { testCases?: string }): JSX.Element {
  const { plan, planSummary } = approval;
  const title = plan.goal || plan.decisions || plan.steps ? t('The rest of the plan') : t('Plan');
  return (
    <>
      <Text title={title} text={plan.rest} aside={plan.goal ? undefined : <OpenFileButton id={id} file="plan.md" />} />
      <Document id={id} file="test-cases.md" title={t('Test cases')} text={testCases} />
      {plan.goal && body.trim() && <Document id={id} file="item.md" title={t('Description')} text={body} />}
      <Text title={t("The planner's summary")} text={planSummary} />
    </>
  );
}
