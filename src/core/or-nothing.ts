/** The answer, or nothing where asking throws: for a file that may be gone, or a text that may not parse. */
export function orNothing<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
