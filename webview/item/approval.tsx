import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TddMode } from '../../src/core/log/events';
import { MODE_WORDS } from '../../src/core/modes';
import { count, listOf } from '../../src/core/text';
import type { ApprovalSheet } from '../../src/core/views/approval';
import type { ItemDetail } from '../../src/core/views/item';
import { act, closePanel, seen } from '../actions';
import { Button, Icon } from '../controls';
import { moved } from '../moves';
import { Fact, Page, Part } from '../panel';
import { Callout, Codes, ItemButton } from '../parts';
import { isReadOnly } from '../state';
import { RadioGroup } from '../toolkit';
import { Document } from './documents';
import { Markdown } from './markdown';
import { NoteAction } from './note-action';
import { useSeenCard } from './seen-version';

function ContractFacts({ detail, approval }: { detail: ItemDetail; approval: ApprovalSheet }): JSX.Element {
  const { contract, granted, matchedFiles, projectTest } = approval;
  return (
    <dl class="facts box">
      <Fact name="May change">
        <Codes values={contract.scope} />
        <div class="quiet">Matches {count(matchedFiles, 'file')} today</div>
      </Fact>
      {contract.alwaysInScope && (
        <Fact name="Always in scope">
          <Codes values={contract.alwaysInScope} />
        </Fact>
      )}
      {granted.length > 0 && (
        <Fact name="Also allowed">
          <Codes values={granted} />
        </Fact>
      )}
      <Fact name="Test command">
        <Codes values={contract.test ? [contract.test] : []} />
        {projectTest !== undefined && (
          <div>
            <Icon name="warning" tone="warn" /> <strong>Differs from the project's:</strong>{' '}
            <Codes values={projectTest ? [projectTest] : []} />
          </div>
        )}
      </Fact>
      <Fact name="Checks">
        <Codes values={contract.checks ?? []} />
      </Fact>
      <Fact name="Test files">
        {contract.tests === 'inline' ? 'Inside the source files' : <Codes values={contract.tests} />}
      </Fact>
      <Fact name="Result files">
        <Codes values={[...contract.junit, ...contract.coverage]} />
      </Fact>
      <Fact name="Known failures">
        <Codes values={contract.knownFailures} />
      </Fact>
      <Fact name="Depends on">
        {detail.dependencies.map((link) => (
          <ItemButton key={link.id} {...link} />
        ))}
        {!detail.dependencies.length && <span class="quiet">None</span>}
      </Fact>
    </dl>
  );
}

interface ModeChoiceProps {
  modes: TddMode[];
  chosen: TddMode;
  onChange: (mode: TddMode | undefined) => void;
}

function ModeChoice({ modes, chosen, onChange }: ModeChoiceProps): JSX.Element {
  return (
    <div class="part">
      <div class="line">
        <h3 id="mode-choice">What the tests must show</h3>
      </div>
      <RadioGroup
        key={modes.join()}
        labelledBy="mode-choice"
        options={modes.map((mode) => (
          <>
            <strong>{MODE_WORDS[mode].label}</strong> <span class="quiet">({mode})</span>{' '}
            <span class="words">{MODE_WORDS[mode].effect}</span>
          </>
        ))}
        chosen={modes.indexOf(chosen)}
        onChange={(at) => onChange(modes[at])}
      />
    </div>
  );
}

export function Approval({ detail, approval }: { detail: ItemDetail; approval: ApprovalSheet }): JSX.Element {
  const { card, documents } = detail;
  const { id } = card;
  const { seenCard, notice } = useSeenCard(card);
  const disabled = isReadOnly(card);
  const [picked, setPicked] = useState<TddMode>();
  const choice = approval.modes.find(({ tdd }) => tdd === picked);

  async function approve(start: boolean): Promise<void> {
    if (!(await act({ type: 'approve', ...seen(seenCard), tdd: choice?.tdd }))) return;
    if (start) void act({ type: 'chat', id, for: 'implement' });
    closePanel();
    moved([card], 'planned');
  }

  async function revise(note: string): Promise<boolean> {
    const sent = await act({ type: 'revise', ...seen(seenCard), note }, `The next planner of ${id} gets your note.`);
    if (sent) closePanel();
    return sent;
  }

  const footer = (
    <>
      {notice}
      <NoteAction noteKey={`${id} revise`} label="What should change in the plan" submitLabel="Revise" submit={revise}>
        {(begin) => (
          <>
            <Button primary disabled={disabled} onClick={() => approve(false)}>
              Approve
            </Button>
            <Button disabled={disabled} title="Also opens a Worker chat on it" onClick={() => approve(true)}>
              Start Development
            </Button>
            <Button disabled={disabled} onClick={begin}>
              Revise with a note
            </Button>
          </>
        )}
      </NoteAction>
    </>
  );
  return (
    <Page footer={footer}>
      <div class="stack">
        {approval.changed.length > 0 && (
          <Callout tone="warn">
            <strong>Changed since approval:</strong> {listOf(approval.changed, approval.changed.length)}.
          </Callout>
        )}
        {(choice ?? approval).warnings.map((warning) => (
          <Callout key={warning} tone="warn">
            {warning}
          </Callout>
        ))}
      </div>
      {approval.planSummary && (
        <Part title="The planner's summary">
          <Markdown text={approval.planSummary} />
        </Part>
      )}
      <ModeChoice
        modes={approval.modes.map(({ tdd }) => tdd)}
        chosen={choice?.tdd ?? approval.contract.tdd}
        onChange={setPicked}
      />
      <Part title="Contract">
        <ContractFacts detail={detail} approval={approval} />
      </Part>
      <Document id={id} file="item.md" title="Description" text={detail.body} />
      <Document id={id} file="plan.md" title="Plan" text={documents.plan} />
      <Document id={id} file="test-cases.md" title="Test cases" text={documents.testCases} />
    </Page>
  );
}
