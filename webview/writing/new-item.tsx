import type { JSX } from 'preact';

export function NewItemPanel(_props: { type: 'requirement' | 'bug' }): JSX.Element | null {
  return null;
}
