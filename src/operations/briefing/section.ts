export function section(heading: string, body: string | undefined): string | undefined {
  return body?.trim() ? `=== ${heading} ===\n${body.trim()}` : undefined;
}
