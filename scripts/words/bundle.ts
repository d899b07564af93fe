// The Chinese bundle beside the messages of the source.
import fs from 'node:fs';
import path from 'node:path';
import { type Bundle, OWN_LANGUAGE } from '../../src/core/language';
import type { Said } from './messages';

export const CHINESE = 'l10n/bundle.l10n.zh-cn.json';

export function readBundle(root: string, file = CHINESE): Bundle {
  return JSON.parse(fs.readFileSync(path.join(root, file), 'utf8')) as Bundle;
}

export function compare(messages: readonly Said[], bundle: Bundle): { missing: string[]; stale: string[] } {
  const used = new Set(messages.map(({ text }) => text));
  return {
    missing: [...used].filter((text) => !bundle[text]),
    stale: Object.keys(bundle).filter((text) => !used.has(text) && text !== OWN_LANGUAGE),
  };
}
