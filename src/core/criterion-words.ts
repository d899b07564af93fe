// What the words of a criterion say about the tests that could show it.
import type { DeclaredTest } from './proof';

const COMMON = new Set(
  'the and for with that this when then than from into are was has have not its any all each should must can will does test tests return returns given value result assert expect equal const function self def func add fix use new also only'.split(
    ' ',
  ),
);
const STAYS =
  /\b(still|stays?|remains?|unchanged|unaffected|untouched|keeps?|kept|continues?|as before|as it is|existing|preserv\w+|regress\w*|compatib\w+|refactor\w*|same as|as today|no change|(not|n't) (change|affect|break|alter)\w*)\b|仍|保持|不变|依然|照常|兼容|原有|现有|不影响/i;
/** Only words that a new behaviour is seldom asked for in: "format" and "move" are not among them. */
const UPKEEP =
  /\b(refactor\w*|clean[- ]?ups?|tidy|reformat\w*|dead code|typos?|lint(er|ing)?|staticcheck|clippy|eslint|prettier|pre-commit|mypy|type (hints|annotations)|bump|(add\w*|more) (\w+ ){0,2}tests)\b|^(rename \S+( \S+){0,6} to |release v?\d|(chore|style|docs|build|ci|perf|test)(\(.*\))?:)|重构|重命名|清理/i;
const BOUNDARY =
  /\b(not|no|never|none|nothing|without|empty|zero|missing|only|unless|otherwise|default|ignor\w+|alone|below|under|exactly|may|can|allow\w*|accept\w*|already|valid|other|false|null|undefined|absent|omitted|as is)\b|n't|不|没有|无|空|默认/i;
const THROWS =
  /\b(throws?|thrown|raises? (an? )?`?\w*(error|exception)|is raised|panics?|(returns?|with|gives?) an? `?\w*error)\b|抛出|报错/i;
const REFUSES = /\b(rejects?|rejected|refuses?|refused)\b|拒绝/i;
const DENIED = /\b(not|no|never|without|instead of|rather than|avoid|prevent|stop|fix)\w*\b|n't|不再|不会|不抛|不报/i;
const ABOUT_ERRORS = /throw|raise|reject|err|exception|panic|fail|catch|invalid|refus|exit|\b[45]\d\d\b/i;
const ABOUT_REFUSAL = /false|null|none|nil|undefined|not|!|status|code|\[\]|\b0\b/i;

const ONLY_THERE =
  /\b(typeof|isinstance|callable|hasattr|toBeDefined|toBeTypeOf|toBeInstanceOf|assertIsInstance|assertIsNotNone|assertNotNull|isArray)\b|\btype\(|\bis not None\b|\bnot\.toBe(Null|Undefined)\b|(!==?|notEqual\(.*,|notStrictEqual\(.*,) (undefined|null)\b|>= 0\)?$|GreaterThanOrEqual\(0\)$/;
const OF_TYPES =
  /\b(types?|instances?|class\w*|export\w*|expos\w+|defined|exists?|available|public|promises?|functions?|callable)\b|\b(is|as|returns?|be) an? `?\w+`?\W*$|类型|导出/i;

const OF_ORDER =
  /\b(sort(s|ed)?|order(ed)? by|(in|alphabetical|ascending|descending) order|alphabetically|\w+est( \w+){0,3} first)\b|排序/i;
const SORTS_RESULT = /^(assert |[\w.]+\()(sorted\(|set\(|[^,]*\.(sort|toSorted)\()/;

function stemsOf(text: string): Set<string> {
  const words =
    text
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[a-z]{3,}|\d+|\p{Script=Han}+/gu) ?? [];
  const stem = (word: string): string[] =>
    /^\w/.test(word)
      ? [word.replace(/(?<=...)(ing|ed|ies|es|s|e|y)$/, '').slice(0, 5)]
      : Array.from(word.slice(1), (letter, at) => word[at] + letter);
  return new Set(words.filter((word) => !COMMON.has(word)).flatMap(stem));
}

function textOf(tests: readonly DeclaredTest[]): string {
  return tests.map(({ titles, code }) => `${titles.join(' ')}\n${code}`).join('\n');
}

/** Quoted values, names in code style, and numbers. That of an issue or a list item is none. */
function concreteIn(criterion: string): string[] {
  const text = criterion.replace(/\]\(\S+\)|https?:\S+|#\d+|^\W*\d+[.)] |^\w+(\(.*?\))?!?: /g, ' ');
  const found =
    text.match(/`[^`]+`|"[^"]+"|“[^”]+”|(?<!\w)'[^']+'(?!\w)|\b[a-z]+(?:[A-Z]|_[a-z])\w*|\b\d{2,}\b/g) ?? [];
  return found.flatMap((value) => value.toLowerCase().match(/[\p{L}\d]+/gu) ?? []);
}

export function saysItStays(criterion: string): boolean {
  return STAYS.test(criterion) || isUpkeep(criterion);
}

/** Work that is meant to change no behaviour. */
export function isUpkeep(words: string): boolean {
  return UPKEEP.test(words);
}

export function isBoundary(criterion: string): boolean {
  return BOUNDARY.test(criterion) && !THROWS.test(criterion.replace(/(not|never|n't) \w+/g, ''));
}

/** How many of the criterion's words the tests have, leaving out those that it shares with `others`. */
export function fit(criterion: string, tests: readonly DeclaredTest[], others: readonly string[] = []): number {
  const [there, shared] = [stemsOf(textOf(tests)), stemsOf(others.join(' '))];
  return [...stemsOf(criterion)].filter((stem) => there.has(stem) && !shared.has(stem)).length;
}

export function lacksItsResult(criterion: string, tests: readonly DeclaredTest[]): boolean {
  const asked = tests.flatMap(({ assertions }) => assertions);
  return (
    !OF_TYPES.test(criterion) && asked.every((one) => ONLY_THERE.test(one) && !/Error|Exception|&&| and /.test(one))
  );
}

/** The criterion asks for an order, and the tests put the result in order themselves. */
export function undoesItsOrder(criterion: string, tests: readonly DeclaredTest[]): boolean {
  const asked = tests.flatMap(({ assertions }) => assertions);
  const sorts = tests.every(({ code }) => /\bsorted\(|\.(sort|toSorted)\(/.test(code));
  // What is compared with a written-out answer is the result, so that is what was sorted.
  const isOfSorted = (one: string): boolean =>
    SORTS_RESULT.test(one) || (sorts && !/sort/i.test(one) && /(,|==|(Be|Equal)\() *['"[\d]/.test(one));
  return OF_ORDER.test(criterion) && !DENIED.test(criterion) && asked.every(isOfSorted);
}

export function lacksItsError(criterion: string, tests: readonly DeclaredTest[]): boolean {
  const checked = tests
    .flatMap(({ assertions, code }) => [...assertions, code.slice(code.indexOf('\n') + 1 || code.length)])
    .join('\n');
  if (DENIED.test(criterion) || ABOUT_ERRORS.test(checked)) return false;
  return (
    THROWS.test(criterion) || (REFUSES.test(criterion) && !ABOUT_REFUSAL.test(checked) && !REFUSES.test(textOf(tests)))
  );
}

/** `others` are the other criteria: what they name too, such as the function under test, tells nothing apart. */
export function lacksItsValues(criterion: string, tests: readonly DeclaredTest[], others: readonly string[]): boolean {
  const code = textOf(tests).toLowerCase().replaceAll('_', '');
  const shared = new Set(others.flatMap(concreteIn));
  const own = concreteIn(criterion).filter((value) => !shared.has(value));
  // A test may use other values than the criterion's example, and then its words show what it is about.
  return (
    own.length > 0 &&
    !own.some((value) => code.includes(value)) &&
    fit(criterion, tests, others) < (others.length ? 2 : 1)
  );
}

/** Words in another script than that of the tests cannot be looked for in them. */
export function canBeCompared(criterion: string, tests: readonly DeclaredTest[]): boolean {
  const foreign = /(?!\p{Script=Latin})\p{L}/u;
  return !foreign.test(criterion) || (/\p{Script=Han}/u.test(criterion) && foreign.test(textOf(tests)));
}
