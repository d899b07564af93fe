// Bundles every program into dist/. Nothing is loaded from node_modules at run time.
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';

const programs = {
  extension: 'src/extension/main.ts',
  cli: 'src/cli/main.ts',
  mcp: 'src/mcp/server.ts',
  'test-job': 'src/operations/testing/job-main.ts',
};

/** These start for every tool call, so each is one file that shares nothing. */
const hookPrograms = {
  hook: 'src/hook/main.ts',
  'hook-shell': 'src/hook/lazy/shell.ts',
};

for (const file of fs.readdirSync('src/hook/lazy')) {
  const name = `hook-${path.basename(file, '.ts')}`;
  if (!hookPrograms[name]) programs[name] = `src/hook/lazy/${file}`;
}

const lazyHookParts = {
  name: 'lazy-hook-parts',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.\/lazy\// }, (found) => ({
      path: `./hook-${path.basename(found.path)}.cjs`,
      external: true,
    })),
};

/** gray-matter only splits here. Its YAML engine is slow to load, and looks for more code in node_modules. */
const withoutJsYaml = {
  name: 'without-js-yaml',
  setup(bundler) {
    bundler.onResolve({ filter: /^js-yaml$/ }, (found) => ({ path: found.path, namespace: 'left-out' }));
    bundler.onLoad({ filter: /^/, namespace: 'left-out' }, () => ({
      contents: `exports.safeLoad = exports.safeDump = () => { throw new Error('js-yaml is not bundled.'); };`,
    }));
  },
};

/** Setting these two up costs the hook a tenth of Node's own start, and a read needs neither. */
const onFirstUse = {
  name: 'on-first-use',
  setup(bundler) {
    const stubs = {
      picomatch: `export default (...args) => require('picomatch')(...args);`,
      'jsonc-parser': `export const parse = (...args) => require('jsonc-parser').parse(...args);`,
    };
    bundler.onResolve({ filter: /^(picomatch|jsonc-parser)$/, namespace: 'file' }, (found) => ({
      path: found.path,
      namespace: 'stub',
    }));
    bundler.onLoad({ filter: /^/, namespace: 'stub' }, (found) => ({ contents: stubs[found.path], resolveDir: '.' }));
  },
};

const forNode = {
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  plugins: [lazyHookParts, withoutJsYaml],
  write: false,
  logLevel: 'warning',
};
const asCommonJs = { format: 'cjs', supported: { 'dynamic-import': false } };

/**
 * The programs share their code as chunks, and an `import()` loads its chunks only when it runs. esbuild splits only
 * ES modules, which Node loads more slowly, so each is converted. All stay in one folder, which is their `__dirname`.
 * An `import()` of a CommonJS package gives only its `default`.
 */
async function sharingPrograms() {
  const split = { entryPoints: programs, format: 'esm', splitting: true, chunkNames: 'part-[hash]' };
  const { outputFiles } = await build({ ...forNode, ...split });
  const converting = { ...asCommonJs, platform: 'node', target: 'node20', minify: true };
  return Promise.all(
    outputFiles.map(async (file) => ({ path: file.path, contents: (await transform(file.text, converting)).code })),
  );
}

const [shared, hook, webview] = await Promise.all([
  sharingPrograms(),
  build({ ...forNode, ...asCommonJs, entryPoints: hookPrograms, plugins: [lazyHookParts, onFirstUse] }),
  build({
    entryPoints: { webview: 'webview/main.tsx' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    target: 'es2022',
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
    write: false,
    logLevel: 'warning',
  }),
]);

const files = [...shared, ...hook.outputFiles, ...webview.outputFiles];
fs.mkdirSync('dist', { recursive: true });
for (const file of files)
  fs.writeFileSync(file.path, file.contents, { mode: file.path.endsWith('cli.cjs') ? 0o755 : 0o644 });
const built = new Set(files.map((file) => path.basename(file.path)));
for (const name of fs.readdirSync('dist'))
  if (!built.has(name)) fs.rmSync(path.join('dist', name), { recursive: true });
