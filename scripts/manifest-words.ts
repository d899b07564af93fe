// package.json names its words for the person as "%key%". VS Code takes them from the file of the person's language.
import fs from 'node:fs';
import path from 'node:path';

export type ManifestWords = Record<string, string>;

export function manifestWords(language?: 'zh-cn'): ManifestWords {
  const file = language ? `package.nls.${language}.json` : 'package.nls.json';
  return JSON.parse(fs.readFileSync(path.resolve(import.meta.dirname, '..', file), 'utf8'));
}

export function keyIn(value: unknown): string | undefined {
  return typeof value === 'string' ? /^%(.+)%$/.exec(value)?.[1] : undefined;
}

/** The manifest as the person reads it. */
export function worded<Manifest>(manifest: Manifest, words = manifestWords()): Manifest {
  return JSON.parse(JSON.stringify(manifest), (_, value) => {
    const key = keyIn(value);
    if (key && !words[key]) throw new Error(`Add "${key}" to package.nls.json and package.nls.zh-cn.json.`);
    return key ? words[key] : value;
  });
}
