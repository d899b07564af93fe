import { denials } from './denials';
import type { Denial } from './situation';

/** Gateboard's own commands, and those that press a button or pick an entry for the person. */
const PERSONS = [
  /^gateboard\./i,
  /^workbench\.action\.(alternativeA|a)cceptSelectedQuickOpenItem$/,
  /^quickInput\.accept/,
  /^notification\.acceptPrimaryAction$/,
  /^workbench\.action\.chat\.accept(Tool|Elicitation)/,
];

/** These could take the extension or its tools away, and the guard with them. */
const UNGUARDING = [
  /^_?setContext$/,
  /^workbench\.extensions\.(uninstallExtension|action\.disableAll)/,
  /^workbench\.action\.reloadWindowWithExtensionsDisabled$/,
];

export function judgeEditorCommand(id: string, paused: boolean): Denial | undefined {
  if (PERSONS.some((pattern) => pattern.test(id))) return denials.personsCommand(id);
  return !paused && UNGUARDING.some((pattern) => pattern.test(id)) ? denials.guardsCommand(id) : undefined;
}
