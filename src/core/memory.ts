// The project's answered questions, and which of them bear on an item.
import { answerText } from './answers';
import type { Item } from './item';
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

const MOST_RELATED = 5;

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
export function topicsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text).flatMap((word) => {
      if (word.search(UNSPACED) === 0) return Array.from(word.slice(1), (letter, index) => word[index] + letter);
      const stem = word.replace(/(?<=...)(ing|ed|es|s|e)$/, '');
      return word.length < 3 || COMMON_WORDS.has(word) || COMMON_WORDS.has(word.replace(/s$/, '')) ? [] : stem;
    }),
  );
}

/**
 * A decision bears on an item that it is linked to, that shares two topics with it, or whose title shares a topic with
 * its question. Rarer topics count for more.
 */
export function relatedDecisions({ id, file }: Item, all: readonly PastDecision[]): PastDecision[] {
  const linked = [...file.dependsOn, file.foundIn ?? ''].map((other) => other.toUpperCase());
  const inTitle = topicsOf(file.title);
  const own = topicsOf(`${file.title} ${file.labels.join(' ')} ${file.body.replace(/^#+ .*/gm, '')}`);
  const uses = new Map<string, number>();
  const candidates = all
    .filter((decision) => decision.item !== id)
    .map((decision) => {
      const asked = topicsOf(decision.question);
      const topics = new Set([...asked, ...topicsOf(`${decision.title} ${decision.answer}`)]);
      const shared = [...topics].filter((topic) => own.has(topic));
      for (const topic of shared) uses.set(topic, (uses.get(topic) ?? 0) + 1);
      const isLinked = linked.includes(decision.item.toUpperCase());
      const bears = isLinked || shared.length > 1 || shared.some((topic) => inTitle.has(topic) && asked.has(topic));
      return { decision, shared, isLinked, bears };
    });
  const weight = (topic: string): number =>
    Math.log(1 + all.length / (uses.get(topic) ?? 1)) * (inTitle.has(topic) ? 2 : 1);
  return candidates
    .filter(({ bears }) => bears)
    .map(({ decision, shared, isLinked }) => ({
      decision,
      score: shared.reduce((sum, topic) => sum + weight(topic), isLinked ? 100 : 0),
    }))
    .sort((a, b) => b.score - a.score || b.decision.at.localeCompare(a.decision.at))
    .slice(0, MOST_RELATED)
    .map(({ decision }) => decision);
}
