export interface Options {
  operands: string[];
  /** Whether any of these options, separated by spaces, was given. */
  has(names: string): boolean;
  values(names: string): string[];
}

/**
 * Reads another program's arguments, knowing only which of its options take a value (`'-o --output'`).
 * With `leading`, options end at the first operand, as they do for a program that runs another.
 */
export function readOptions(args: readonly string[], valued = '', leading = false): Options {
  const takesValue = valued.split(' ');
  const given: [name: string, value?: string][] = [];
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') break;
    if (!/^-./s.test(arg)) {
      operands.push(arg);
      if (leading) break;
    } else if (arg.startsWith('--')) {
      const [name = '', ...value] = arg.split('=');
      given.push([name, value.length > 0 ? value.join('=') : takesValue.includes(name) ? rest.shift() : undefined]);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`;
        if (takesValue.includes(name)) {
          given.push([name, arg.slice(at + 1) || rest.shift()]);
          break;
        }
        given.push([name]);
      }
    }
  }
  const named = (names: string): typeof given => given.filter(([name]) => names.split(' ').includes(name));
  return {
    operands: [...operands, ...rest],
    has: (names) => named(names).length > 0,
    values: (names) => named(names).flatMap(([, value]) => value ?? []),
  };
}
