// Compiling is a third of a short command's time, so V8's bytecode is kept for the next one. Node does that itself only
// from version 22 on. It is kept beside the programs and nowhere else, since whoever can write it can run code.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

interface Program {
  /** Gives the exit code. */
  main(argv: string[]): Promise<number>;
}

/** A multiple of eight, or V8 would copy the bytecode that follows. */
const STAMP_BYTES = 64;

/**
 * V8 checks only the length of the source, and may crash on damaged bytecode. So a file holds the source's stamp and the
 * bytecode, twice over: comparing the halves is far quicker than loading a hash function.
 */
function readBytecode(file: string, stamp: string): Buffer | undefined {
  try {
    const content = fs.readFileSync(file);
    const half = content.subarray(0, content.length >> 1);
    const isSound = half.equals(content.subarray(half.length)) && half.toString('latin1', 0, stamp.length) === stamp;
    return isSound ? half.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function keepBytecode(file: string, stamp: string, script: Script): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const half = Buffer.concat([Buffer.from(stamp), script.createCachedData()]);
    fs.writeFileSync(file, Buffer.concat([half, half]));
  } catch {
    // Programs in a folder that cannot be written are compiled each time.
  }
}

/** Runs one of the bundles beside this one. Each `use` has bytecode of its own, for the functions that it calls. */
export async function runCompiled(program: string, use: string | undefined, argv: string[]): Promise<void> {
  const toKeep: (() => void)[] = [];
  function load(name: string): unknown {
    // The parser calls `import()`, which a script cannot.
    if (!use || !name.startsWith('./') || name === './tree-sitter.cjs') return require(name);
    const [filename, kept] = [path.join(__dirname, name), path.join(__dirname, '.compiled', use, name)];
    const known = require.cache[filename];
    if (known) return known.exports;
    const { ino, size, ctimeMs } = fs.statSync(filename);
    const stamp = `${ino} ${size} ${ctimeMs}`.padEnd(STAMP_BYTES);
    const source = `(function(exports,require,module,__filename,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: readBytecode(kept, stamp) });
    if (script.cachedDataRejected !== false) toKeep.push(() => keepBytecode(kept, stamp, script));
    const module = { exports: {}, loaded: true } as NodeJS.Module;
    script.runInThisContext()(module.exports, load, module, filename, __dirname);
    require.cache[filename] = module;
    return module.exports;
  }
  process.exitCode = await (load(`./${program}.cjs`) as Program).main(argv);
  // Only now has V8 compiled the functions that were called.
  if (!process.exitCode) for (const keep of toKeep) keep();
}
