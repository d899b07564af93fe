// Part of format 1: a change here would void every approval on every board.
import type { Token } from 'markdown-it';
import { sha256 } from '../hash';
import type { Contract } from '../log/events';
import { bracketsOf } from './brackets';
import { CHECKBOX, tokensOf } from './markdown';

/** Formatters rewrite quotes, brackets and separators inside code blocks too. */
function looseCode(code: string): string {
  return code.replace(/["'`;,()]/g, '');
}

function words(token: Token): string {
  switch (token.type) {
    case 'inline':
      return (token.children ?? []).map(words).join('').replace(CHECKBOX, '');
    case 'fence':
    case 'code_block':
      return looseCode(token.content);
    case 'link_open':
      return `<${token.attrGet('href')}>`;
    case 'image':
      return `<${token.attrGet('src')}>${token.content}`;
    case 's_open':
    case 's_close':
      return '~';
    default:
      return token.content;
  }
}

function wordDigest(tokens: readonly Token[], title = ''): string {
  const blocks = [title, ...tokens.map(words)].map((block) => block.replace(/\s/g, ''));
  return sha256(blocks.filter(Boolean).join('\n').normalize('NFC'));
}

/** The same for two documents that say the same, however they are laid out and whichever boxes are ticked. */
export function digest(markdown: string): string {
  return wordDigest(tokensOf(markdown));
}

/** What `digest` is blind to in code blocks: how brackets group them. Nothing where there is no code block. */
export function bracketDigest(tokens: readonly Token[]): string | undefined {
  const blocks = tokens.filter(({ type }) => type === 'fence' || type === 'code_block');
  return blocks.length
    ? sha256(blocks.map(({ content }) => bracketsOf(content.normalize('NFC'))).join('\n'))
    : undefined;
}

/** Of all that an approval covers. */
export function digestsOf(title: string, itemBody: string, planBody: string, cases: string): Contract['digests'] {
  const [item, plan, testCases] = [tokensOf(itemBody), tokensOf(planBody), tokensOf(cases)];
  const brackets = bracketDigest(item.concat(plan, testCases));
  return {
    item: wordDigest(item, title),
    plan: wordDigest(plan),
    testCases: wordDigest(testCases),
    ...(brackets && { brackets }),
  };
}
