// Reads HEAD from a reftable, where the file of that name is only a stub. Git's "reftable" document has the layout.
import fs from 'node:fs';
import path from 'node:path';

const SYMBOLIC = 3;
const FIRST_BYTES = 4096;

function startOf(file: string): Buffer {
  const [handle, bytes] = [fs.openSync(file, 'r'), Buffer.alloc(FIRST_BYTES)];
  try {
    return bytes.subarray(0, fs.readSync(handle, bytes));
  } finally {
    fs.closeSync(handle);
  }
}

/** Nothing, where this table does not speak of HEAD. Names are sorted, so it is among the first few. */
function headIn(table: Buffer): string | undefined {
  let at = table[4] === 1 ? 24 : 28;
  const idBytes = at === 28 && table.toString('latin1', 24, 28) === 's256' ? 32 : 20;
  if (table.toString('latin1', at, at + 1) !== 'r') return undefined;
  const blockEnd = Math.min(table.readUIntBE(at + 1, 3), table.length);
  const recordsEnd = blockEnd === FIRST_BYTES ? blockEnd : blockEnd - 2 - 3 * table.readUInt16BE(blockEnd - 2);
  const take = (length: number): string => table.toString('utf8', at, (at += length));
  function number(): number {
    let value = table.readUInt8(at) & 127;
    while (table.readUInt8(at++) & 128) value = (value + 1) * 128 + (table.readUInt8(at) & 127);
    return value;
  }
  at += 4;
  for (let name = ''; at < recordsEnd && name < 'HEAD';) {
    const [shared, lengthAndType] = [number(), number()];
    const type = lengthAndType & 7;
    name = name.slice(0, shared) + take(lengthAndType >> 3);
    number();
    const value = take(type === SYMBOLIC ? number() : type * idBytes);
    if (name === 'HEAD') return type === SYMBOLIC ? value : '';
  }
  return undefined;
}

/** The ref that HEAD names, or '' where it is detached. */
export function headInReftable(gitDir: string): string {
  const inTables = (name: string): string => path.join(gitDir, 'reftable', name);
  const list = (): string => fs.readFileSync(inTables('tables.list'), 'utf8');
  const listed = list();
  try {
    for (const name of listed.split('\n').filter(Boolean).reverse()) {
      const head = headIn(startOf(inTables(name)));
      if (head !== undefined) return head;
    }
    return '';
  } catch (error) {
    // Git has merged the tables meanwhile.
    if (list() !== listed) return headInReftable(gitDir);
    throw error;
  }
}
