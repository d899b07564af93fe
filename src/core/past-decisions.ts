// The project's answered questions, and which of them bear on an item.
import { answerText } from './answers';
import { sha256 } from './hash';
import type { Item } from './item';
import { compareText } from './lists';
import { UNSPACED, wordsOf } from './search';
import { duration, oneLine, preview } from './text';

export interface PastDecision {
  item: string;
  title: string;
  question: string;
  answer: string;
  why: string;
  askedBy: string;
  answeredBy: string;
  at: string;
  waitedMs: number;
}

/** Enough of a decision to tell whether it bears on an item. Topics have a space before and after each. */
export interface DecisionHint {
  key: string;
  item: string;
  at: string;
  asked: string;
  topics: string;
}

const COMMON_WORDS = new Set(
  `about add after all also and any are before bug but can change could does each fix for from get has have how into its
  make may more must need new non not now one only other our out over same shall should show some such test than that the
  their them then there these they this use used user want was way were what when where which while who why will with
  work would yes you your`.split(/\s+/),
);

export function pastDecisionsOf({ id, file, history }: Item): PastDecision[] {
  return history.state.closedHolds.flatMap(({ hold, answers, reason, by, at }) =>
    (answers ? hold.questions : []).map((question, index) => ({
      item: id,
      title: file.title,
      question: question.prompt,
      answer: answerText(answers?.[index]),
      why: reason,
      askedBy: hold.by,
      answeredBy: by,
      at,
      waitedMs: Date.parse(at) - Date.parse(hold.at),
    })),
  );
}

export function decisionLine(decision: PastDecision): string {
  const { item, question, answer, why, askedBy, answeredBy, waitedMs } = decision;
  const trail = `asked by ${askedBy}, answered by ${answeredBy} after ${duration(waitedMs)}`;
  return oneLine(
    `${item}: ${preview(question, 300)} Answer: ${preview(answer, 300)}${why && ` Why: ${preview(why, 300)}`} (${trail})`,
  );
}

/** What a text is about: stems of its less common words, and pairs of characters in unspaced scripts. */
function topicsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text).flatMap((word) => {
      if (word.search(UNSPACED) === 0) return Array.from(word.slice(1), (letter, index) => word[index] + letter);
      const stem = word.replace(/(?<=...)(ing|ed|es|s|e)$/, '');
      return word.length < 3 || COMMON_WORDS.has(word) || COMMON_WORDS.has(word.replace(/s$/, '')) ? [] : stem;
    }),
  );
}

export function keyOf({ item, at, question }: PastDecision): string {
  return sha256(JSON.stringify([item, at, question])).slice(0, 16);
}

export function hintOf(decision: PastDecision): DecisionHint {
  const { item, at, question, title, answer } = decision;
  const line = (text: string): string => ` ${[...topicsOf(text)].join(' ')} `;
  return { key: keyOf(decision), item, at, asked: line(question), topics: line(`${question} ${title} ${answer}`) };
}

/**
 * A decision bears on an item that it is linked to, that shares two topics with it, or whose title shares a topic with
 * its question. Rarer topics count for more. Gives those that do, the closest first.
 */
export function byBearing({ id, file }: Item, all: readonly DecisionHint[]): DecisionHint[] {
  const linked = [...file.dependsOn, file.foundIn ?? ''].map((other) => other.toUpperCase());
  const inTitle = topicsOf(file.title);
  const own = topicsOf(`${file.title} ${file.labels.join(' ')} ${file.body.replace(/^#+ .*/gm, '')}`);
  const uses = new Map<string, number>();
  const candidates = all
    .filter((hint) => hint.item !== id)
    .map((hint) => {
      const shared = hint.topics.split(' ').filter((topic) => own.has(topic));
      for (const topic of shared) uses.set(topic, (uses.get(topic) ?? 0) + 1);
      const isLinked = linked.includes(hint.item.toUpperCase());
      const isAsked = (topic: string): boolean => inTitle.has(topic) && hint.asked.includes(` ${topic} `);
      return { hint, shared, isLinked, bears: isLinked || shared.length > 1 || shared.some(isAsked) };
    });
  const weight = (topic: string): number =>
    Math.log(1 + all.length / (uses.get(topic) ?? 1)) * (inTitle.has(topic) ? 2 : 1);
  return candidates
    .filter(({ bears }) => bears)
    .map(({ hint, shared, isLinked }) => ({
      hint,
      score: shared.reduce((sum, topic) => sum + weight(topic), isLinked ? 100 : 0),
    }))
    .sort((a, b) => b.score - a.score || compareText(b.hint.at, a.hint.at))
    .map(({ hint }) => hint);
}
