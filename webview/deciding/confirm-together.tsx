import type { JSX } from 'preact';

export function ConfirmTogether(): JSX.Element | null {
  return null;
}
