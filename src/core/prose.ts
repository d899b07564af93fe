/** A file that people read and no test can be asked to fail for. A `.txt` may as well be data, and so does not count. */
export function isProse(path: string): boolean {
  return /\.(md|mdx|markdown|rst|adoc)$|(^|\/)(readme|changelog|changes|history|licen[cs]e|notice|authors)(\.txt)?$/i.test(
    path,
  );
}
