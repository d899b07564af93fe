import { posix } from 'node:path';
import { diffPaths, patchWrites } from '../patches';
import { readOptions } from './options';
import { isKnown, type Program, type Shell, UNKNOWN } from './shell';

/** Copies or moves to a new name, or into a folder. */
export function transfer(
  sources: string[],
  target: string,
  shell: Shell,
  mode: 'copy' | 'move',
  into = shell.isFolder(target),
): void {
  for (const source of sources) {
    const name = isKnown(source) ? posix.basename(source) : UNKNOWN;
    shell.copy(source, into || sources.length > 1 ? `${target}/${name}` : target);
  }
  if (mode === 'move') shell.change('remove', sources);
}

function transferring(mode: 'copy' | 'move', valued = ''): Program {
  return (args, shell) => {
    const { operands, values, has } = readOptions(args, `-t --target-directory -S --suffix ${valued}`);
    const [folder] = values('-t --target-directory');
    if (folder) return transfer(operands, folder, shell, mode, true);
    const target = operands.pop();
    if (target) transfer(operands, target, shell, mode, !has('-T --no-target-directory') && shell.isFolder(target));
  };
}

/** Writes its operands, after the first `skip` of them. */
function writing(valued = '', skip = 0): Program {
  return (args, shell) => shell.change('write', readOptions(args, valued).operands.slice(skip));
}

/** Writes the file that one option names. */
function writingTo(option: string, valued = ''): Program {
  return (args, shell) => {
    const files = readOptions(args, `${option} ${valued}`).values(option);
    shell.change(
      'write',
      files.filter((file) => file !== '-'),
    );
  };
}

/** `sed` and its kin: the first operand is the script, unless an option gave one. */
function editingInPlace(scriptOptions: string, valued = ''): Program {
  return (args, shell) => {
    // What follows `-i` in the same word is a backup suffix, and BSD's `-i ''` has an empty one.
    const plain = args.filter((arg) => arg !== '').map((arg) => arg.replace(/^(-[0-9anplrsuwzE]*i).*/, '$1'));
    const { operands, has } = readOptions(plain, `${scriptOptions} ${valued}`);
    if (has('-i --in-place')) shell.change('write', operands.slice(has(scriptOptions) ? 0 : 1));
  };
}

/** A formatter told to rewrite files. Which files of a folder or a glob it would change cannot be told. */
function formatting(switches: string, valued = ''): Program {
  return (args, shell) => {
    const { operands, has } = readOptions(args, valued);
    if (!has(switches)) return;
    for (const operand of operands) {
      const isFile = isKnown(shell.path(operand)) && shell.analysis.facts.kindOf(shell.path(operand)) === 'file';
      shell.change(isFile ? 'write' : 'within', [operand]);
    }
  };
}

const changeMode: Program = (args, shell) => {
  const operands = args.filter((arg) => !/^(--|-[Rfvch]+$)/.test(arg)).slice(1);
  for (const operand of operands) shell.change(shell.isFolder(operand) ? 'within' : 'write', [operand]);
};

const link: Program = (args, shell) => {
  const { operands, has } = readOptions(args);
  const target = (operands.length > 1 && operands.pop()) || '.';
  const into = shell.isFolder(target) && !has('-n -T');
  shell.change(
    'write',
    operands.map((source) => (into ? `${target}/${posix.basename(source)}` : target)),
  );
  // A hard link is a second door to the same file.
  if (!has('-s --symbolic')) shell.change('within', operands);
};

const install: Program = (args, shell, input) => {
  const valued = '-m --mode -o --owner -g --group';
  const { operands, has } = readOptions(args, valued);
  return has('-d --directory')
    ? shell.change('make-folder', operands)
    : transferring('copy', valued)(args, shell, input);
};

const rsync: Program = (args, shell) => {
  const { operands, has } = readOptions(args, '-e --exclude --include --filter -f --exclude-from');
  const target = operands.pop();
  if (!target || /^[^/]{2,}:/.test(target) || has('-n --dry-run')) return;
  if (has('--exclude --include --filter -f --exclude-from')) return shell.change('within', [target]);
  transfer(
    operands.map((source) => source.replace(/\/$/, '/.')),
    target,
    shell,
    'copy',
  );
  if (has('--delete')) shell.change('within', [target]);
};

const tar: Program = ([first = '', ...rest], shell) => {
  const { has, values } = readOptions([first.replace(/^(?!-)/, '-'), ...rest], '-f --file -C --directory');
  if (has('-x --extract')) shell.change('within', [values('-C --directory')[0] ?? '.']);
  if (has('-c --create -r -u'))
    shell.change(
      'write',
      values('-f --file').filter((file) => file !== '-'),
    );
};

const compress: Program = (args, shell) => {
  const { operands, has } = readOptions(args, '-S');
  if (!has('-c --stdout -l --list -t --test')) shell.change(has('-k --keep') ? 'within' : 'remove', operands);
};

const awk: Program = (args, shell) => {
  const { operands, values, has } = readOptions(args, '-i -f -v -F');
  if (values('-i').includes('inplace')) shell.change('write', operands.slice(has('-f') ? 0 : 1));
};

const patch: Program = (args, shell, input) => {
  const { operands, values, has } = readOptions(args, '-p --strip -i --input -d -o');
  if (has('--dry-run')) return;
  const [named] = [...values('-o'), ...operands];
  const files = named ? [named] : diffPaths(input, Number(values('-p --strip')[0] ?? 0));
  shell
    .child()
    .enter(values('-d')[0] ?? '.')
    .change('write', files);
};

const applyPatch: Program = ([text], shell, input) => {
  for (const { how, path } of patchWrites(text ?? input, shell.cwd))
    shell.change(how === 'remove' ? how : 'write', [path]);
};

const remove: Program = (args, shell) => shell.change('remove', readOptions(args).operands);

export const FILE_WRITERS: Record<string, Program> = {
  'rm unlink rimraf trash': remove,
  rmdir: (args, shell) => shell.change('within', readOptions(args).operands),
  mkdir: (args, shell) => shell.change('make-folder', readOptions(args, '-m --mode').operands),
  cp: transferring('copy'),
  mv: transferring('move'),
  tee: (args, shell) =>
    shell.change(readOptions(args).has('-a --append') ? 'write' : 'replace', readOptions(args).operands),
  'sponge dos2unix unix2dos': writing(),
  touch: writing('-d --date -r --reference -t'),
  truncate: (args, shell) => shell.change('replace', readOptions(args, '-s --size -r --reference').operands),
  shred: (args, shell) => shell.change('replace', readOptions(args, '-n -s').operands),
  uniq: writing('-f -s -w', 1),
  dd: (args, shell) =>
    shell.change(
      'write',
      args.map((arg) => /^of=(.*)/s.exec(arg)?.[1]),
    ),
  'sed gsed': editingInPlace('-e --expression -f --file'),
  'perl ruby': editingInPlace('-e -E', '-I -M -m -r'),
  'awk gawk': awk,
  sort: writingTo('-o --output', '-k -t'),
  curl: writingTo('-o --output', '-H -d -X -u -w -A -F -b -e -m'),
  wget: writingTo('-O --output-document'),
  unzip: (args, shell) => shell.change('within', readOptions(args, '-d').values('-d')),
  'gzip gunzip bzip2 xz': compress,
  'chmod chown chgrp': changeMode,
  prettier: formatting('-w --write', '--config --ignore-path'),
  eslint: formatting('--fix', '-c --config'),
  gofmt: formatting('-w'),
  ln: link,
  'apply_patch applypatch': applyPatch,
  install,
  rsync,
  tar,
  patch,
};
