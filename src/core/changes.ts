/** One content of a file. `blob` names it in the run archive; `mode` is git's (100644, 100755, 120000, 160000). */
export interface Version {
  blob: string;
  mode: string;
}

/** `path` is relative to the board's root, with forward slashes. `null` means that the file is not there. */
export interface FileChange {
  path: string;
  before: Version | null;
  after: Version | null;
  /** Between two of the item's runs somebody else changed the same lines, so this holds their change too. */
  mixed?: true;
}
