// Lines of an item's log that have no effect, and history that is gone from it.
import { agentOr, plural, t } from '../language';
import { LIMITS } from '../limits';
import type { Wording } from './words';

const DAMAGE = {
  marker: (): string => t('This line is a merge conflict marker, and is skipped.'),
  torn: (): string => t('This line is not a whole event, and is skipped.'),
  large: (): string => t('This line is over the limit of 1 MiB for an event, and is skipped.'),
  deep: (): string => t('This line nests deeper than the limit of {0}, and is skipped.', LIMITS.eventNesting),
  other: (): string => t('This line is not an event, and is skipped.'),
  invalid: (): string => t('This line is not a valid event, and is skipped.'),
};

export type Damage = keyof typeof DAMAGE;

/** `claim` quotes what the line says was decided, and by whom. */
export const LOG = {
  damagedLine: ({ damage }: { damage: Damage }) => ({
    code: 'damaged-line',
    message: DAMAGE[damage](),
    next: t('Restore it from git, or delete it.'),
  }),
  newerEvent: () => ({
    code: 'newer-format',
    message: t('A newer Gateboard wrote this event, so the item is read-only here.'),
    next: t('Update Gateboard.'),
  }),
  untrustedSeal: ({ claim, by }: { claim: string; by: string }) => ({
    code: 'unverified',
    message: t('The key of {0} is not trusted here, so "{1}" does not count yet.', by, claim),
    next: t("If the key is a teammate's, trust it under Needs you. If not, delete the line."),
  }),
  forgedSeal: ({ claim, isSealed }: { claim: string; isSealed: boolean }) => ({
    code: 'forged',
    message: isSealed ? t('"{0}" does not match its seal.', claim) : t('"{0}" has no seal.', claim),
    next: t('It has no effect. Find out who wrote it, then delete the line.'),
  }),
  foreignEvents: ({ events }: { events: number }) => ({
    code: 'foreign-events',
    message: plural(
      events,
      'No effect: {0} event copied from another item, or following a line that was changed or lost.',
      'No effect: {0} events copied from another item, or following a line that was changed or lost.',
    ),
    next: t('Restore the log from git, or delete those lines.'),
  }),
  historyRemoved: () => ({
    code: 'history-removed',
    message: t('A hold or decision made in this clone is gone from the log, by a stash, a reset or an edit.'),
    next: agentOr(
      'The person restores it, or accepts its removal, under Needs you.',
      t('Restore it, or accept its removal, under Needs you.'),
    ),
  }),
} satisfies Wording;
