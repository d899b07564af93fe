// The in-editor suite uses the `vscode` API. The same bundle runs in desktop VS Code and in code-server.
import path from 'node:path';
import { build } from 'esbuild';
import { projectRoot } from './cache';
import { driverIn } from './editor';
import type { EditorWindow } from './window';

const suite = path.join(projectRoot, 'test/in-editor/suite.ts');

export async function bundleSuite(folder: string): Promise<string> {
  const outfile = path.join(folder, 'suite.cjs');
  await build({
    entryPoints: [suite],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    logLevel: 'warning',
  });
  return outfile;
}

/** Calls the suite's `run()` in the editor's extension host. Gives what it returns, and throws what it throws. */
export async function runSuite(window: EditorWindow, home: string): Promise<unknown> {
  // Only a file inside an extension is given the `vscode` module.
  const bundle = await bundleSuite(driverIn(home));
  return window.evaluate((_vscode, file) => require(file).run(), bundle);
}
