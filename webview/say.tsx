import type { ComponentChildren, JSX } from 'preact';

/** A translated sentence with elements in it. `{0}` stands for the first part, wherever the language puts it. */
export function Say({ text, parts }: { text: string; parts: ComponentChildren[] }): JSX.Element {
  return <>{text.split(/\{(\d+)\}/).map((piece, at) => (at % 2 ? parts[Number(piece)] : piece))}</>;
}
