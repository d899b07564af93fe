// Bundles every program into dist/. Nothing is loaded from node_modules at run time.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';

const programs = {
  extension: 'src/extension/main.ts',
  uninstall: 'src/extension/uninstall.ts',
  'cli-program': 'src/cli/program.ts',
  mcp: 'src/mcp/server.ts',
  'job-program': 'src/runs/jobs/program.ts',
  'look-ahead': 'src/store/look-ahead-main.ts',
};

/** These start for every call of a tool or a verb, so each is one file that shares nothing. */
const standalonePrograms = {
  cli: 'src/cli/main.ts',
  'test-job': 'src/runs/jobs/main.ts',
  hook: 'src/hook/main.ts',
  'hook-program': 'src/hook/program.ts',
  'hook-shell': 'src/hook/lazy/shell.ts',
  'hook-watch': 'src/hook/lazy/watch.ts',
};

for (const file of fs.readdirSync('src/hook/lazy')) {
  const name = `hook-${path.basename(file, '.ts')}`;
  if (!standalonePrograms[name]) programs[name] = `src/hook/lazy/${file}`;
}

const lazyHookParts = {
  name: 'lazy-hook-parts',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.\/lazy\// }, (found) => ({
      path: `./hook-${path.basename(found.path)}.cjs`,
      external: true,
    })),
};

/**
 * The code that uses these cannot wait for an `import()`, and setting them up for each call would take a quarter of
 * Node's own start. Of Node's modules, esbuild would copy every export once for each file that imports the whole.
 */
const STAND_INS = {
  picomatch: `export default (...args) => require('picomatch')(...args);`,
  'jsonc-parser': `export const parse = (...args) => require('jsonc-parser').parse(...args);`,
  reasons: `export const wordsFor = (reason) => require('./lazy/wording').wordsFor(reason);`,
  'node:fs': `export * from 'node:fs'; export default require('node:fs');`,
  'node:path': `export * from 'node:path'; export default require('node:path');`,
};

const quickStart = {
  name: 'quick-start',
  setup(bundler) {
    const filter = /^(picomatch|jsonc-parser|node:fs|node:path|.*\/wording\/reasons)$/;
    bundler.onResolve({ filter, namespace: 'file' }, (found) => ({
      path: path.basename(found.path),
      namespace: 'stand-in',
    }));
    bundler.onLoad({ filter: /^/, namespace: 'stand-in' }, (found) => ({
      contents: STAND_INS[found.path],
      resolveDir: '.',
    }));
  },
};

/** tree-sitter declares a `require` of its own, which bundling would take for Node's. It is copied as it is. */
const parserAsItIs = {
  name: 'parser-as-it-is',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^@vscode\/tree-sitter-wasm$/ }, () => ({ path: './tree-sitter.cjs', external: true })),
};

/** The index is keyed on it, so that no build reads what another made of the files. */
function buildId() {
  const sources = fs.readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const hash = createHash('sha256').update(fs.readFileSync('package-lock.json'));
  for (const file of sources.sort()) hash.update(fs.readFileSync(path.join('src', file)));
  return hash.digest('hex');
}

const forNode = {
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  alias: {
    // Its build for Node loads `fs/promises`, to read bundles that VS Code has read already.
    '@vscode/l10n': '@vscode/l10n/dist/browser.js',
    'js-yaml': './scripts/no-js-yaml.cjs',
  },
  define: { BUILD_ID: JSON.stringify(buildId()) },
  plugins: [lazyHookParts, parserAsItIs],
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

const [shared, ...bundles] = await Promise.all([
  sharingPrograms(),
  build({
    ...forNode,
    ...asCommonJs,
    entryPoints: standalonePrograms,
    plugins: [lazyHookParts, quickStart],
  }),
  build({
    entryPoints: { webview: 'webview/start.ts' },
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

const grammars = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'java'].map((name) => `-${name}.wasm`);
const parser = ['.js', '.wasm', ...grammars].map((ending) => ({
  path: `dist/tree-sitter${ending.replace('.js', '.cjs')}`,
  contents: fs.readFileSync(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter${ending}`),
}));

const files = [...shared, ...bundles.flatMap((bundle) => bundle.outputFiles), ...parser];
fs.mkdirSync('dist', { recursive: true });
for (const file of files)
  fs.writeFileSync(file.path, file.contents, { mode: file.path.endsWith('cli.cjs') ? 0o755 : 0o644 });
const built = new Set(files.map((file) => path.basename(file.path)));
for (const name of fs.readdirSync('dist'))
  if (!built.has(name)) fs.rmSync(path.join('dist', name), { recursive: true, maxRetries: 3 });
