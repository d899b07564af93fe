// A tree's tests must load that tree's code. A linked `node_modules`, or an editable install in a shared Python, loads
// the checkout's instead, and the tests pass or fail for the wrong reason without a word.
import fs from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { namesIn } from '../store/files';
import { isInside, realPath } from '../store/real-path';
import { firstOnPath, has, venvIn } from './project';
import { orNothing } from '../core/or-nothing';

export interface Tops {
  tree: string;
  checkout: string;
}

const WHERE_MODULES_LOAD = `import importlib.util as u, json, sys
sys.path.pop(0)
found = {}
for name in sys.argv[1:]:
    try: found[name] = u.find_spec(name).origin
    except Exception: pass
print(json.dumps(found))`.replace(/\n/g, '\\n');

/** The checkout's own source, as against a package that is installed there. */
function isCheckoutsCode({ tree, checkout }: Tops, file: string): boolean {
  const real = realPath(file);
  return isInside(checkout, real) && !isInside(tree, real) && !/[\\/](site|dist)-packages[\\/]/.test(real);
}

/** A `node_modules` folder and its packages. */
function packagesIn(folder: string): string[] {
  const inside = (above: string): string[] => namesIn(above).map((name) => path.join(above, name));
  return [folder, ...inside(folder).flatMap((one) => (path.basename(one).startsWith('@') ? inside(one) : one))];
}

/** Node looks upwards for what a tree lacks, so one that a host made inside the checkout finds that workspace's packages. */
function workspacePackagesAbove({ tree, checkout }: Tops): string[] {
  if (!isInside(checkout, tree)) return [];
  return packagesIn(path.join(checkout, 'node_modules')).filter(
    (file) => !/[\\/]node_modules([\\/]|$)/.test(realPath(file)) && !has(tree, path.relative(checkout, file)),
  );
}

/** The first link among the Node packages in the tree's reach that leads to the checkout. */
export function linkToCheckout(tops: Tops, tracked: readonly string[]): string | undefined {
  const manifests = tracked.filter((file) => path.posix.basename(file) === 'package.json');
  return manifests
    .flatMap((manifest) => packagesIn(path.join(tops.tree, path.dirname(manifest), 'node_modules')))
    .concat(workspacePackagesAbove(tops))
    .find((file) => orNothing(() => fs.lstatSync(file))?.isSymbolicLink() && isCheckoutsCode(tops, file));
}

/** Puts the tree's own Python environment first, if it has one. */
export function pythonEnvironment(workDir: string): Record<string, string> {
  const venv = venvIn(workDir);
  if (!venv) return {};
  const programs = path.join(workDir, venv, process.platform === 'win32' ? 'Scripts' : 'bin');
  return { VIRTUAL_ENV: path.join(workDir, venv), ...firstOnPath(programs) };
}

/** The Python that a test command starts, as far as its words tell. */
function pythonOf(test: string): string[] {
  const [, runner = '', quoted, plain] = /^((?:uv|poetry|pdm|pipenv) run )?(?:"([^"]+)"|(\S+))/.exec(test) ?? [];
  const program = quoted ?? plain ?? '';
  const folder = program.slice(0, program.search(/[^\\/]*$/));
  const usual = process.platform === 'win32' || folder || runner ? 'python' : 'python3';
  return [
    ...runner.split(' ').filter(Boolean),
    /^py(thon[\d.]*)?(\.exe)?$/i.test(program.slice(folder.length)) ? program : folder + usual,
  ];
}

/** The project's top-level modules that the tests would load from the checkout, each with its folder in the tree. */
export function modulesFromCheckout(
  tops: Tops,
  tracked: readonly string[],
  how: { test: string; cwd: string; env: Record<string, string>; sandbox?: readonly string[] },
): Map<string, string> {
  const names = tracked.flatMap(
    (file) => /(?:^|\/)(\w+)\/__init__\.py$|^(?:src\/)?(\w+)\.py$/.exec(file)?.slice(1).find(Boolean) ?? [],
  );
  if (!names.length) return new Map();
  // That Python may be one that the run wrote, so it is as confined as the run's tests are.
  const [program = '', ...args] = [...(how.sandbox ?? []), ...pythonOf(how.test)];
  const script = ['-c', `exec('${WHERE_MODULES_LOAD}')`, ...[...new Set(names)].slice(0, 200)];
  const options = {
    cwd: how.cwd,
    env: { ...process.env, ...how.env },
    encoding: 'utf8',
    timeout: 60_000,
    windowsHide: true,
  } as const;
  const said = /^\{.*\}/m.exec(spawn.sync(program, [...args, ...script], options).stdout ?? '')?.[0] ?? '';
  const found = orNothing(() => JSON.parse(said) as Record<string, string | null>);
  return new Map(
    Object.entries(found ?? {}).flatMap(([name, origin]) => {
      if (!origin || !path.isAbsolute(origin) || !isCheckoutsCode(tops, origin)) return [];
      const folder = path.dirname(realPath(origin).replace(/[\\/]__init__\.py$/, ''));
      return [[name, path.join(tops.tree, path.relative(tops.checkout, folder))]];
    }),
  );
}
