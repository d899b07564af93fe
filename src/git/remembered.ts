// What git says of objects that are named by their ids never changes, and one operation asks the same many times over.
import { git } from './run';

const MOST_CHARACTERS = 4_000_000;
const FULL_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

const answers = new Map<string, Promise<string>>();
let characters = 0;

function count(more: number): void {
  characters += more;
  if (characters <= MOST_CHARACTERS) return;
  answers.clear();
  characters = 0;
}

/** For a command that only reads the objects in `ids`, and that no setting or attribute can sway. */
export function gitRemembered(cwd: string, ids: readonly string[], args: string[]): Promise<string> {
  if (!ids.every((id) => FULL_ID.test(id))) return git(cwd, args);
  const question = [cwd, ...args].join('\0');
  const known = answers.get(question);
  if (known) return known;
  const answer = git(cwd, args);
  answers.set(question, answer);
  answer.then(
    (text) => count(question.length + text.length),
    () => answers.delete(question),
  );
  return answer;
}

/** The same, as the records that it prints under `-z`. */
export async function recordsRemembered(cwd: string, ids: readonly string[], args: string[]): Promise<string[]> {
  return (await gitRemembered(cwd, ids, args)).split('\0').filter(Boolean);
}
