import { t } from './language';

export const PRIORITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export function priorityLabel(priority: Priority): string {
  return { critical: t('Critical'), high: t('High'), medium: t('Medium'), low: t('Low') }[priority];
}
