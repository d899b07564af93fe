// Under tsx, each test file spends a second on loading the same hundreds of modules. Bundled, it takes a sixth of that.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';

const FOLDER = '.test-bundles';

/** Tests find their fixtures from where their source lies. */
const sourceLocations: Plugin = {
  name: 'source-locations',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path: filename }) => {
      const meta: Record<string, string> = {
        filename,
        dirname: path.dirname(filename),
        url: pathToFileURL(filename).href,
      };
      const contents = fs
        .readFileSync(filename, 'utf8')
        .replace(/\bimport\.meta\.(filename|dirname|url)\b/g, (_all, name: string) => JSON.stringify(meta[name]));
      return { contents, loader: 'ts' };
    }),
};

/** Gives the arguments with which `node --test` runs these files. */
export async function bundleTests(files: string[]): Promise<string[]> {
  await build({
    entryPoints: files,
    outbase: '.',
    outdir: FOLDER,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    // These read files of their own.
    external: [
      '@vscode/test-electron',
      '@vscode/tree-sitter-wasm',
      'esbuild',
      'playwright-core',
      'prettier',
      'typescript',
    ],
    banner: { js: `import NodeModule from 'node:module'; const require = NodeModule.createRequire(import.meta.url);` },
    sourcemap: true,
    sourcesContent: false,
    plugins: [sourceLocations],
    logLevel: 'warning',
  });
  const bundleOf = (file: string): string => path.join(FOLDER, path.relative('.', file)).replace(/\.ts$/, '.mjs');
  return ['--enable-source-maps', ...files.map(bundleOf)];
}
