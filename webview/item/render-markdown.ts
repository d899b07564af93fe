// An item's Markdown as HTML that runs nothing, loads nothing remote and navigates nowhere.
import DOMPurify from 'dompurify';
import MarkdownIt from 'markdown-it';
import { t } from '../../src/core/language';

// An agent reads the source, so nothing in it may be invisible here: not a comment, and not a link's definition.
const markdown = new MarkdownIt({ html: false, linkify: true }).disable('reference');
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;

markdown.inline.ruler.before('autolink', 'comment', (inline, silent) => {
  const close = inline.src.startsWith('<!--', inline.pos) ? inline.src.indexOf('-->', inline.pos) : -1;
  if (close < 0 || close + 3 > inline.posMax) return false;
  if (!silent) inline.push('comment', '', 0).content = inline.src.slice(inline.pos + 4, close);
  inline.pos = close + 3;
  return true;
});
rules.comment = (tokens, at) => `<em class="quiet">${escapeHtml(tokens[at]!.content.trim())}</em>`;

markdown.core.ruler.push('task', ({ tokens, Token }) => {
  tokens.forEach(({ children }, at) => {
    const first = children?.[0];
    const box =
      tokens[at - 2]?.type === 'list_item_open' && first?.type === 'text' && /^\[([ xX])\] /.exec(first.content);
    if (!box) return;
    first.content = first.content.slice(4);
    tokens[at - 2]!.attrSet('class', 'task');
    children!.unshift(Object.assign(new Token('task', '', 0), { info: box[1]!.trim() }));
  });
});
rules.task = (tokens, at) =>
  tokens[at]!.info
    ? `<span class="codicon codicon-pass-filled" data-tone="good" role="img" aria-label="${t('done')}"></span>`
    : `<span class="codicon codicon-circle-large" role="img" aria-label="${t('not done')}"></span>`;

function linkTag(href: string): string {
  return `<a role="link" tabindex="0" data-href="${escapeHtml(href)}" title="${escapeHtml(href)}">`;
}
rules.link_open = (tokens, at) => linkTag(String(tokens[at]!.attrGet('href')));

rules.image = (tokens, at, _options, env) => {
  const source = String(tokens[at]!.attrGet('src'));
  const alt = escapeHtml(tokens[at]!.content);
  const images = env?.images as Map<string, string>;
  const address = images.get(source.replace(/^\.\//, ''));
  if (address) return `<img src="${escapeHtml(address)}" alt="${alt}">`;
  return `${linkTag(source)}${t('{0} (not loaded)', alt || t('image'))}</a>`;
};

// A document's headings rank below the panel's own.
rules.heading_open = (tokens, at) => `<h4 class="${tokens[at]!.tag}">`;
rules.heading_close = () => '</h4>';

/** `addresses` are those of the only images that may be loaded, by path. */
export function renderMarkdown(text: string, addresses: Record<string, string>): string {
  const images = new Map(Object.entries(addresses).map(([path, address]) => [markdown.normalizeLink(path), address]));
  return DOMPurify.sanitize(markdown.render(text, { images }), { FORBID_ATTR: ['href'] });
}
