// Every reason for which the board refuses. An entry of a table gives a reason its kind, its parameters and its words.
import { ASKING } from './asking';
import { BOARD } from './board';
import { BRANCHES } from './branches';
import { CHANGES } from './changes';
import { CLAIMS } from './claims';
import { COMMENTS } from './comments';
import { DECISIONS } from './decisions';
import { DISPATCHING } from './dispatching';
import { EDITOR } from './editor';
import { FIELD_FLAWS } from './fields';
import { GIT } from './git';
import { HOLDS } from './holds';
import { AGENT_HOSTS } from './hosts';
import { IMPORTS } from './imports';
import { KEYS } from './keys';
import { LANDING } from './landing';
import { LEFT_OVER } from './left-over';
import { OVER_LIMIT } from './limits';
import { LOG } from './log';
import { PROBLEMS } from './problems';
import { PROOF } from './proof';
import { PULL } from './pull';
import { QUEUE } from './queue';
import { RANGE } from './range';
import { REPORTS } from './reports';
import { RUN_WRITES, RUNS } from './runs';
import { SHARING } from './sharing';
import { STACK } from './stack';
import { SYSTEM } from './system';
import { AGENTS_TESTS, TESTS } from './tests';
import { TOGETHER } from './together';
import { TREES } from './trees';
import { USAGE } from './usage';
import { VALUES } from './values';
import { WRITING } from './writing';
import { YAML } from './yaml';
import type { Wording, Words } from './words';

/** A list, since the bundler cannot leave a merged object out of a program that never refuses, such as the webview. */
export const TABLES = [
  ASKING,
  BOARD,
  BRANCHES,
  CHANGES,
  CLAIMS,
  COMMENTS,
  DECISIONS,
  DISPATCHING,
  EDITOR,
  FIELD_FLAWS,
  GIT,
  HOLDS,
  AGENT_HOSTS,
  IMPORTS,
  KEYS,
  LANDING,
  LEFT_OVER,
  OVER_LIMIT,
  LOG,
  PROBLEMS,
  PROOF,
  PULL,
  QUEUE,
  RANGE,
  REPORTS,
  RUN_WRITES,
  RUNS,
  SHARING,
  STACK,
  SYSTEM,
  AGENTS_TESTS,
  TESTS,
  TOGETHER,
  TREES,
  USAGE,
  VALUES,
  WRITING,
  YAML,
] as const;

type ReasonsIn<Table> = {
  [Kind in keyof Table]: Table[Kind] extends (parameters: infer Given) => Words ? { kind: Kind } & Given : never;
}[keyof Table];

type ReasonsInEach<Table> = Table extends Wording ? ReasonsIn<Table> : never;

export type Reason = ReasonsInEach<(typeof TABLES)[number]>;

export function wordsFor(reason: Reason): Words {
  const table: Wording | undefined = TABLES.find((entries) => reason.kind in entries);
  // The compiler cannot see that a kind picks the very entry from which its parameters were derived.
  const entry = table?.[reason.kind] as (parameters: Reason) => Words;
  return entry(reason);
}
