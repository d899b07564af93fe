// `npm run test:desktop` downloads desktop VS Code and runs the in-editor suite there, on the demo project.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { cache, projectRoot } from '../test/rig/cache';
import { bundleSuite } from '../test/rig/in-editor';
import { editorVersion } from '../test/rig/provision';
import { createBasket } from './demo-basket';
import { packageExtension } from './package-extension';

packageExtension();
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-'));
try {
  const demo = path.join(home, 'demo');
  await createBasket(demo);
  await runTests({
    version: editorVersion,
    cachePath: path.join(cache, 'desktop'),
    extensionDevelopmentPath: projectRoot,
    extensionTestsPath: await bundleSuite(path.join(projectRoot, '.vscode-test')),
    launchArgs: [demo, `--user-data-dir=${path.join(home, 'data')}`],
  });
} finally {
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
