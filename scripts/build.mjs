// Bundles every program into dist/. Nothing is loaded from node_modules at run time.
import fs from 'node:fs';
import { build } from 'esbuild';

const programs = {
  extension: 'src/extension/main.ts',
  cli: 'src/cli/main.ts',
  mcp: 'src/mcp/server.ts',
  hook: 'src/hook/main.ts',
  'test-job': 'src/operations/testing/job-main.ts',
};

// The hook starts for every tool call, so what it seldom needs is in bundles of their own.
for (const file of fs.readdirSync('src/hook/lazy'))
  programs[`hook-${file.replace('.ts', '')}`] = `src/hook/lazy/${file}`;
const lazyHookParts = {
  name: 'lazy-hook-parts',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.\/lazy\// }, ({ path }) => ({
      path: `./hook-${path.split('/').at(-1)}.cjs`,
      external: true,
    })),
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
  supported: { 'dynamic-import': false },
  plugins: [lazyHookParts],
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
