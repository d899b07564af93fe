import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { buildSync } from 'esbuild';
import { scratchFolder } from './project';

const STARTER = `
  const read = (name) => require('node:fs').readFileSync(__dirname + '/' + name);
  new (require('node:vm').Script)(String(read('source')), { cachedData: read('compiled') }).runInThisContext()(require);`;

/** Gives a file for Node that runs `entry`. It is bundled and compiled beforehand, so that hundreds of them start quickly. */
export function quickToStart(entry: string) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    write: false,
  });
  const source = `(function (require) {${outputFiles[0]!.text}})`;
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(source);
  v8.setFlagsFromString('--lazy');
  const folder = scratchFolder();
  for (const [name, content] of Object.entries({ source, compiled: script.createCachedData(), 'start.cjs': STARTER }))
    fs.writeFileSync(path.join(folder, name), content);
  return path.join(folder, 'start.cjs');
}
