// In TOML and Markdown, Gateboard's part is one block between two marked comments, at the end of the file.
import { parse, stringify } from 'smol-toml';
import { MARK } from '../../hosts/launching';
import type { Setting } from './settings-files';

const BLOCK = new RegExp(`(?:\\r?\\n)?^.*${MARK} begins[^]*?${MARK} ends.*(?:\\r?\\n)?`, 'm');

function withBlock(text: string, comment: (words: string) => string, body: string): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const block = [comment(`${MARK} begins`), '', body.trim(), '', comment(`${MARK} ends`), '']
    .join('\n')
    .replace(/\r?\n/g, eol);
  if (BLOCK.test(text)) return text.replace(BLOCK, (old) => (/^\r?\n/.test(old) ? eol : '') + block);
  if (text.includes(`${MARK} begins`)) throw new Error(`the line "${MARK} ends" is missing`);
  return text + (text && eol) + (text && !text.endsWith('\n') ? eol : '') + block;
}

function withoutBlock(text: string): string {
  return text.replace(BLOCK, '');
}

export function markdownSetting(file: string, body: string): Setting {
  return { file, add: (text) => withBlock(text, (words) => `<!-- ${words} -->`, body), remove: withoutBlock };
}

export function tomlSetting(file: string, server: object): Setting {
  return {
    file,
    add(text) {
      const servers = parse(text).mcp_servers;
      // A server of that name is the user's own, or ours with what the user has added to it.
      if (typeof servers === 'object' && 'gateboard' in servers) return text;
      const added = withBlock(text, (words) => `# ${words}`, stringify({ mcp_servers: { gateboard: server } }));
      parse(added);
      return added;
    },
    remove(text) {
      parse(text);
      // A host may write a table of its own before the closing comment, so only the server's tables go.
      let inServer = false;
      const kept = text
        .replace(new RegExp(`\\r?\\n(?=\\r?\\n# ${MARK} begins)`), '')
        .split(/(?<=\n)/)
        .filter((line) => {
          if (/^\s*\[/.test(line)) inServer = /^\s*\[mcp_servers\.gateboard[.\]]/.test(line);
          const marker = line.startsWith(`# ${MARK} `);
          if (marker) inServer = line.includes('begins');
          return !marker && (!inServer || line.startsWith('#'));
        });
      parse(kept.join(''));
      return kept.join('');
    },
  };
}
