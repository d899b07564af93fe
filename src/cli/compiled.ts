// Compiling is a third of a short command's time, so V8's bytecode is kept for the next one. Node does that itself only
// from version 22 on. It is kept beside the programs and nowhere else, since whoever can write it can run code.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';

/** A digest of the sources, set by the build. */
declare const BUILD_ID: string;

type Bytecode = Map<string, Buffer>;

const BUNDLED = /^(part|lib)-/;
const CHECKSUM_BYTES = 64;

/** V8 checks only the length of the source, and may crash on damaged bytecode. */
function checksum(content: Buffer): string {
  return hash('sha256', BUILD_ID + process.versions.v8 + hash('sha256', content));
}

/** A checksum, a line of names and sizes, and the bytecode of each. */
function pack(bytecode: Bytecode): Buffer {
  const sizes = JSON.stringify(Array.from(bytecode, ([name, bytes]) => [name, bytes.length]));
  const content = Buffer.concat([Buffer.from(`${sizes}\n`), ...bytecode.values()]);
  return Buffer.concat([Buffer.from(checksum(content)), content]);
}

function unpack(packed: Buffer): Bytecode {
  const content = packed.subarray(CHECKSUM_BYTES);
  if (packed.toString('latin1', 0, CHECKSUM_BYTES) !== checksum(content)) return new Map();
  let at = content.indexOf('\n') + 1;
  const sizes = JSON.parse(content.toString('utf8', 0, at)) as [string, number][];
  return new Map(sizes.map(([name, size]) => [name, content.subarray(at, (at += size))]));
}

function read(file: string): Bytecode {
  try {
    return unpack(fs.readFileSync(file));
  } catch {
    return new Map();
  }
}

/** Call what it gives after the verb has run, by when V8 has compiled the functions that the verb uses. */
export function reuseCompiled(programs: string, verb: string): (() => Promise<void>) | undefined {
  const file = path.join(programs, '.compiled', verb);
  const { extensions } = createRequire(file);
  // A loader that is already there is left alone.
  if (extensions['.cjs']) return undefined;
  const bytecode = read(file);
  const fresh = new Map<string, Script>();
  extensions['.cjs'] = (module, filename) => {
    const name = path.basename(filename);
    if (!BUNDLED.test(name)) return extensions['.js'](module, filename);
    const source = `(function(exports,require,module,__filename,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: bytecode.get(name) });
    if (script.cachedDataRejected !== false) fresh.set(name, script);
    script.runInThisContext()(module.exports, module.require.bind(module), module, filename, programs);
  };
  return async () => {
    if (!fresh.size) return;
    try {
      fs.accessSync(programs, fs.constants.W_OK);
      const { writeWhole } = await import('../store/files');
      for (const [name, script] of fresh) bytecode.set(name, script.createCachedData());
      writeWhole(file, pack(bytecode), { durable: false });
    } catch {
      // Programs in a folder that cannot be written are compiled each time.
    }
  };
}
