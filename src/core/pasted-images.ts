// A pasted image is a file in its item's folder, named after its content, which the description links to.

const NAME = String.raw`image-[0-9a-f]{12}\.(?:png|jpg|gif|webp)`;

export const PASTED_NAME = new RegExp(`^${NAME}$`);

/** Those that a text links to, once each. */
export function pastedIn(markdown: string): string[] {
  return [...new Set(markdown.match(new RegExp(String.raw`(?<=\]\((?:\./)?)${NAME}`, 'g')))];
}

export function withoutImage(markdown: string, name: string): string {
  const link = String.raw`!?\[[^\]\n]*\]\((?:\./)?${name.replace('.', '\\.')}[^)\n]*\)`;
  return markdown.replace(new RegExp(`^${link}$\n?|${link}`, 'gm'), '');
}

const SIGNATURES = { png: /^89504e470d0a1a0a/, jpg: /^ffd8ff/, gif: /^47494638/, webp: /^52494646.{8}57454250/ };

/** By how the file starts, since a clipboard may call it anything. */
export function imageExtension(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}
