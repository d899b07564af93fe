// Bundles every program into dist/. Nothing is loaded from node_modules at run time.
import fs from 'node:fs';
import { build } from 'esbuild';

const programs = {
  extension: 'src/extension/main.ts',
  cli: 'src/cli/main.ts',
  hook: 'src/hook/main.ts',
  'test-job': 'src/operations/testing/job-main.ts',
};

await build({
  entryPoints: Object.fromEntries(Object.entries(programs).filter(([, file]) => fs.existsSync(file))),
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  logLevel: 'warning',
});

await build({
  entryPoints: { webview: 'webview/main.tsx' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2022',
  loader: { '.ttf': 'file' },
  assetNames: '[name]',
  logLevel: 'warning',
});
