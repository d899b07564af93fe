// VS Code speaks a language only if a language pack names it, and Microsoft's comes from the Marketplace. This one
// translates nothing: the editor's own words stay English, and it gives extensions theirs as it does with the real pack.
import fs from 'node:fs';
import path from 'node:path';
import { extensionsIn } from './code-server';

const LANGUAGE = 'zh-cn';

/** Gives the arguments that start the editor in Simplified Chinese. */
export function installChinese(home: string): string[] {
  const folder = path.join(extensionsIn(home), 'rig.chinese-1.0.0');
  const translations = path.join(folder, 'main.i18n.json');
  const files = {
    [path.join(folder, 'package.json')]: {
      name: 'chinese',
      publisher: 'rig',
      version: '1.0.0',
      engines: { vscode: '*' },
      contributes: {
        localizations: [{ languageId: LANGUAGE, translations: [{ id: 'vscode', path: path.basename(translations) }] }],
      },
    },
    [translations]: { contents: {} },
    // The server writes this when a pack is installed, and reads it before it has looked at any extension.
    [path.join(home, 'data/languagepacks.json')]: {
      [LANGUAGE]: {
        hash: 'rig',
        extensions: [{ extensionIdentifier: { id: 'rig.chinese' }, version: '1.0.0' }],
        translations: { vscode: translations },
      },
    },
  };
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, JSON.stringify(content));
  }
  return ['--locale', LANGUAGE];
}
