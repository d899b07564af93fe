// Finds secrets on a change's added lines. A secret is refused, so only well-known shapes count, and no placeholders.
import type { DiffFinding } from '../../core/findings/diff';
import { sha256 } from '../../core/hash';
import type { Secret } from '../../core/proof';
import type { ChangedSource } from '../syntax/parser';

interface Match {
  sort: string;
  index: number;
  text: string;
}

/** The preset's rules that are used. Its other rules obey comments, read the disk, or take test URLs for secrets. */
const SORT_OF_RULE: Readonly<Record<string, string>> = {
  npm: 'npm token',
  slack: 'Slack token',
  openai: 'OpenAI key',
  anthropic: 'Anthropic key',
  linear: 'Linear key',
  privatekey: 'private key',
  shopify: 'Shopify token',
  github: 'GitHub token',
  '1password': '1Password token',
};
const RULE_PREFIX = '@secretlint/secretlint-rule-';

/** The first group, if there is one, is the secret. */
const SHAPES: [sort: string, RegExp][] = [
  ['AWS key id', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  [
    'AWS secret key',
    /(?:aws\w{0,12}secret\w{0,12}|secret_?access_?key)["']?\s*(?::=?|=>?|,)\s*["']?([a-z0-9/+]{40})(?![\w/+=])/gi,
  ],
  ['Stripe key', /\b(?:[sr]k_live|whsec)_[A-Za-z0-9]{24,}|\b[sr]k_test_51[A-Za-z0-9]{60,}/g],
  ['OpenAI key', /\bsk-(?:proj|svcacct|admin)-[\w-]{40,}|\bsk-[A-Za-z0-9]{48}\b/g],
  ['Anthropic key', /\bsk-ant-[a-z]+\d\d-[\w-]{40,}/g],
  ['Google API key', /\bAIza[\w-]{35}(?![\w-])/g],
  ['GitLab token', /\bglpat-[\w-]{20,}/g],
  ['Hugging Face token', /\bhf_[A-Za-z]{34}\b/g],
  ['PyPI token', /\bpypi-AgEIcHlwaS5vcmc[\w-]{50,}/g],
  ['SendGrid key', /\bSG\.[\w-]{22}\.[\w-]{43}(?![\w-])/g],
];
const URL_WITH_PASSWORD = /\b[a-z][a-z0-9+]{1,20}:\/\/([^\s:/@'"`]{0,100}):([^\s/@'"`]{6,200})@([\w.-]+)/gi;
const NOT_A_REAL_HOST =
  /^[^.]+$|^(127|0|192\.0\.2)\.|(^|\.)(example|test|invalid|localhost|local|host|hostname|domain|foo|bar|docker\.internal)(\.\w{2,3})?$/i;
const NOT_A_REAL_PASSWORD =
  /[${}<>*[\]()]|^%\w+%$|^%s|^[a-z_-]+$|^[A-Z_]+$|^(my|your|test)?[_-]?(p(a|@|%40)ss(w[o0]rd)?|secret|test|foo|abc)?\d{0,6}$/;
const PLACEHOLDER =
  /example|placeholder|redacted|dummy|your[-_]|fake[-_]|[-_](?:token|secret|key)\b|123456789|abcdefgh|changeme|(\w)\1{7}|x{5}|X{5}|\.\.\./i;
const SHORTEST_TOKEN = 20;
const NAMED_AS_SECRET =
  /([\w.-]*(?:secret|passw(?:or)?d|api[_-]?key|private[_-]?key|token))(?:[_-]?key)?["']?\s*(?::=?|=)\s*["']([\w+/=!#%@-]{20,})["']/i;

function isPlaceholder({ sort, text }: Match): boolean {
  if (sort === 'private key') return false;
  return (
    /[\s`(${<]/.test(text) ||
    PLACEHOLDER.test(text) ||
    new Set(text).size < 10 ||
    text.length < SHORTEST_TOKEN ||
    !/\d|[a-z][A-Z]|^A[KS]IA/.test(text)
  );
}

async function presetMatches(content: string): Promise<Match[]> {
  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const sortOf = (id: string): string | undefined => SORT_OF_RULE[id.slice(RULE_PREFIX.length)];
  const rules = preset.rules.filter(({ meta }) => sortOf(meta.id)).map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    // The npm rule looks for registry tokens only in a file of this name.
    source: { content, filePath: '.npmrc', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, range: [index, end], data }) => ({
    sort: sortOf(ruleId)!,
    index,
    text: String(
      Object.values(data ?? {}).find((value) => String(value).length === end - index) ?? content.slice(index, end),
    ),
  }));
}

function ownMatches(content: string): Match[] {
  return SHAPES.flatMap(([sort, shape]) =>
    [...content.matchAll(shape)].map((match) => ({ sort, index: match.index, text: match[1] ?? match[0] })),
  );
}

function passwordsInUrls(content: string): Match[] {
  return [...content.matchAll(URL_WITH_PASSWORD)].flatMap(
    ({ index, 0: text, 1: user, 2: password = '', 3: host = '' }) => {
      const isMadeUp = password === user || NOT_A_REAL_PASSWORD.test(password) || PLACEHOLDER.test(password);
      return isMadeUp || NOT_A_REAL_HOST.test(host) ? [] : [{ sort: 'password in a URL', index, text }];
    },
  );
}

async function matchesIn(content: string): Promise<Match[]> {
  const tokens = [...ownMatches(content), ...(await presetMatches(content))].filter((match) => !isPlaceholder(match));
  return [...tokens, ...passwordsInUrls(content)].sort((a, b) => a.index - b.index);
}

/** A copy of plain data, with each secret in its texts masked. */
export async function withoutSecrets<Data extends object>(data: Data): Promise<Data> {
  const texts: string[] = [];
  const json = JSON.stringify(data, (_, value: unknown) => (typeof value === 'string' && texts.push(value), value));
  const matches = await matchesIn(texts.join('\n'));
  const masked = (text: string): string =>
    matches.reduce((left, match) => left.replaceAll(match.text, '[secret]'), text);
  return matches.length
    ? JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? masked(value) : value))
    : data;
}

/** Each line keeps its place, also where a secret spans several. */
export async function linesWithoutSecrets(lines: readonly string[]): Promise<string[]> {
  const text = lines.join('\n');
  return (await matchesIn(text))
    .reduce((left, match) => left.replaceAll(match.text, match.text.replace(/.+/g, '[secret]')), text)
    .split('\n');
}

/** A random-looking value under the name of a secret has no shape that would justify a refusal. */
export function possibleSecretsIn(files: readonly ChangedSource[]): DiffFinding[] {
  return files.flatMap(({ path, before, after, added, isTest }) =>
    (isTest ? [] : (after?.text.split('\n') ?? [])).flatMap((code, at): DiffFinding | [] => {
      const [, name = '', text = ''] = (added.has(at + 1) && code.length < 500 && NAMED_AS_SECRET.exec(code)) || [];
      const isRandom = (text.match(/\d+/g)?.length ?? 0) > 2 && !isPlaceholder({ sort: '', index: 0, text });
      return isRandom && !before?.text.includes(text)
        ? { kind: 'possible-secret', path, line: at + 1, quote: name }
        : [];
    }),
  );
}

/** A secret that the change only moves was in the repository before, and is not reported. */
export async function secretsIn(files: readonly ChangedSource[]): Promise<Secret[]> {
  const withLineFeeds = (text = ''): string => text.replaceAll('\r\n', '\n');
  const edited = files.filter(({ after, added }) => after && added.size > 0);
  if (!edited.length) return [];
  // One run covers all files, as secretlint's profiler gets slower with every run.
  const texts = edited.map(({ after }) => `${withLineFeeds(after?.text)}\n\0\n`);
  const content = texts.join('');
  const matches = await matchesIn(content);
  const former = files.map(({ before }) => withLineFeeds(before?.text));

  const secrets = new Map<string, Secret>();
  let start = 0;
  for (const [position, { path, added }] of edited.entries()) {
    const end = start + texts[position]!.length;
    for (const { sort, index, text } of matches.filter((match) => match.index >= start && match.index < end)) {
      const first = content.slice(start, index).split('\n').length;
      const line = text
        .split('\n')
        .map((_, offset) => first + offset)
        .find((each) => added.has(each));
      if (!line || former.some((before) => before.includes(text))) continue;
      const mark = sha256(`${path}\0${text}`).slice(0, 16);
      secrets.set(`${mark} ${line}`, { path, line, sort, mark });
    }
    start = end;
  }
  return [...secrets.values()];
}
