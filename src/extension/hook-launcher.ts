import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';

/** Tells the plugin's hooks where the editor's runtime is, so that they need no `node`. Await it before enabling them. */
export async function prepareHookLauncher(extensionPath: string): Promise<void> {
  const plugin = path.join(extensionPath, 'media', 'plugin');
  // Copilot shares this process, and its hooks inherit the environment. The plugin's path is given too, because the
  // editor spells it for the window's system, which in a remote window may not be this one.
  process.env.GATEBOARD_RUNTIME = process.execPath;
  process.env.GATEBOARD_PLUGIN = plugin;
  // An agent in another process reads this file. In a read-only install it falls back on `node`.
  await fs.writeFile(path.join(plugin, 'runtime'), process.execPath + os.EOL).catch(() => undefined);
}
