import type { JSX } from 'preact';

export function ApproveTogether(_props: { ids: string[] }): JSX.Element | null {
  return null;
}
