// What is amiss with an item, each with the buttons that deal with it.
import type { JSX } from 'preact';
import { needLabel } from '../../src/core/card';
import type { Need } from '../../src/core/card';
import { sentences, t } from '../../src/core/language';
import type { Problem } from '../../src/core/problems';
import type { Request } from '../../src/core/protocol';
import { statusLabel } from '../../src/core/states';
import type { ItemDetail } from '../../src/core/views/item';
import { describeProblem } from '../../src/core/wording/problems';
import { act, putBack, seen } from '../actions';
import { NEED_ICONS } from '../board/need-face';
import { ProposalButtons } from '../board/proposal-buttons';
import { ClaimCallout } from '../claim';
import { PlainButton } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { goOn } from '../deciding/morning';
import { startMove } from '../moves';
import { NewKeyCallout } from '../new-key';
import { Ago, Callout } from '../parts';
import { isReadOnly } from '../state';
import { BranchNote } from './branch';
import { ChangeAlert } from './change';
import { openProblem } from './documents';
import { Rivals } from './rivals';
import { ElsewhereAlert } from './elsewhere';
import { StandsOn } from './stack';

function NeedActions({ detail, need }: { detail: ItemDetail; need: Need }): JSX.Element | null {
  const { card, conflict } = detail;
  const { id } = card;
  const button = (label: string, run: () => unknown): JSX.Element => (
    <PlainButton disabled={isReadOnly() || isUnseen(id)} onClick={run}>
      {label}
    </PlainButton>
  );
  const deciding = (request: Request) => async () => (await act(request)) && goOn(id);
  switch (need.kind) {
    case 'cancelled':
      return (
        <div class="buttons">
          {card.status === 'accepted' && button(t('Plan again'), deciding({ type: 'planAgain', ...seen(card) }))}
          {card.status === 'in-progress' && button(t('Send back…'), () => startMove([card], 'planned', 'menu'))}
          {button(t('Drop…'), () => startMove([card], 'dropped', 'menu'))}
        </div>
      );
    case 'stopped':
      return <div class="buttons">{button(t('Put back in queue'), async () => (await putBack(card)) && goOn(id))}</div>;
    case 'proposal':
      return (
        <div class="buttons" inert={isUnseen(id)}>
          <ProposalButtons card={card} />
        </div>
      );
    case 'removed':
      return (
        <div class="buttons">
          {button(t('Restore'), deciding({ type: 'removedHistory', id, restore: true }))}
          {button(t('Accept'), deciding({ type: 'removedHistory', id, restore: false }))}
        </div>
      );
    case 'rivals':
      return <Rivals detail={detail} />;
    case 'conflict':
      return (
        <ul class="list">
          {conflict?.map(({ decision, by, at, what, status }) => (
            <li key={decision}>
              <strong>{by}</strong> {what}, <Ago at={at} />
              <div class="buttons">
                {button(
                  t('Keep this: {0}', statusLabel(status)),
                  deciding({ type: 'settle', ...seen(card), keep: decision }),
                )}
              </div>
            </li>
          ))}
        </ul>
      );
    default:
      return null;
  }
}

function wordsOf(need: Need): string {
  if ('problem' in need) return sentences(describeProblem(need.problem), need.problem.next);
  return need.text;
}

function isAbout(need: Need, { code, file, line }: Problem): boolean {
  return 'problem' in need && need.problem.code === code && need.problem.file === file && need.problem.line === line;
}

export function Alerts({ detail }: { detail: ItemDetail }): JSX.Element {
  const { card, change, keysToTrust } = detail;
  const lacksTrust = ({ code }: Problem): boolean => keysToTrust.length > 0 && code === 'unverified';
  const needs = card.needs.filter((need) => need.kind !== 'broken' && !('problem' in need && lacksTrust(need.problem)));
  // A problem that a need or a key shows, with the buttons that settle it, is not shown twice.
  const problems = card.problems.filter(
    (problem) => !lacksTrust(problem) && !needs.some((need) => isAbout(need, problem)),
  );
  return (
    <div class="stack">
      {keysToTrust.map((newKey) => (
        <NewKeyCallout key={newKey.key} newKey={newKey} />
      ))}
      {problems.map((problem) => (
        <Callout
          key={describeProblem(problem)}
          tone="bad"
          actions={
            <PlainButton onClick={() => openProblem(card.id, problem)}>{t('Open {0}', problem.file)}</PlainButton>
          }
        >
          {describeProblem(problem)} {problem.next}
        </Callout>
      ))}
      <ElsewhereAlert card={card} />
      {needs.map((need) => (
        <Callout key={need.kind + need.since} icon={NEED_ICONS[need.kind].name} tone={NEED_ICONS[need.kind].tone}>
          <strong>{t('{0}.', needLabel(need.kind))}</strong> {wordsOf(need)}
          <NeedActions detail={detail} need={need} />
        </Callout>
      ))}
      {detail.claim && <ClaimCallout claim={detail.claim} isRunning={card.runs.length > 0} />}
      {card.status !== 'dropped' && <StandsOn standsOn={change?.standsOn} />}
      <BranchNote detail={detail} />
      {change && (!card.away || change.inCheckout.length > 0) && <ChangeAlert detail={detail} change={change} />}
    </div>
  );
}
