import { runCmdlet, windowsPath } from './cmdlets';
import { type Shell, UNKNOWN } from './shell';

// PowerShell quotes with backticks and has backslashes in paths, so a POSIX parser misreads it.
const HERE_STRING = /@'\r?\n[^]*?\n'@|@"\r?\n[^]*?\n"@/.source;
const QUOTED = /'(?:[^']|'')*'|"(?:[^"`]|`[^]|"")*"/.source;
const TOKEN = new RegExp(
  [
    /(?<skipped>[^\S\n]+|`\r?\n|<#[^]*?#>|#.*|[\d*]?>&\d)/.source,
    /\$(?<assigned>[\w:]+)[^\S\n]*\+?=/.source,
    /(?<redirect>[\d*]?>>?)/.source,
    /(?<open>[$@]?\(|@?\{)|(?<close>[)}])|(?<end>&&|\|\||[;\n&])|(?<pipe>\|)|(?<comma>,)/.source,
    `(?<word>${HERE_STRING}|(?:${QUOTED}|\`[^]|\\$\\{[^}]*\\}|[^\\s;|&(){},>'"\`])+)`,
  ].join('|'),
  'g',
);
const PIECE = new RegExp(`${QUOTED}|[^'"]+`, 'g');
const STRINGS = new RegExp(`${HERE_STRING}|${QUOTED}`, 'g');
const METHOD_CALL = /::|\.\w*\(/;
const EXPANSION = /`([^])|\$\(((?:[^()]|\([^()]*\))*)\)|\$\{([^}]*)\}|\$([\w:]+)/g;

function interpolate(text: string, shell: Shell): string {
  return text.replace(EXPANSION, (_, escaped?: string, script?: string, braced?: string, plain?: string) => {
    if (escaped !== undefined) return escaped === 'n' ? '\n' : escaped;
    if (script !== undefined) return runPowerShell(script, shell.child());
    const name = (braced ?? plain ?? '').toUpperCase();
    if (name === 'NULL') return '/dev/null';
    return shell.variable(/^ENV:(USERPROFILE|HOME)$/.test(name) ? 'HOME' : name);
  });
}

function wordValue(word: string, shell: Shell): string {
  if (word.startsWith("@'")) return word.slice(2, -2).trim();
  if (word.startsWith('@"')) return interpolate(word.slice(2, -2).trim(), shell);
  return word.replace(PIECE, (piece) => {
    if (piece.startsWith("'")) return piece.slice(1, -1).replaceAll("''", "'");
    return interpolate(piece.startsWith('"') ? piece.slice(1, -1) : piece, shell);
  });
}

/** Runs tokens up to the bracket that closes their group, and gives the last output. */
function runGroup(tokens: Iterator<RegExpMatchArray>, shell: Shell): string {
  let words: string[] = [];
  let input = UNKNOWN;
  let output = UNKNOWN;
  let assigned: string | undefined;
  let firstToken = '';
  let called = false;
  let previous: Record<string, string | undefined> = {};
  const finish = (): void => {
    if (words.length === 0) return;
    // Without the call operator, what starts with a value is an expression, such as `$_.Name -like '*.js'`.
    if (!called && /^[@'"$]/.test(firstToken)) output = words.length === 1 ? (words[0] ?? '') : UNKNOWN;
    else output = runCmdlet(words, shell, input);
    if (assigned) shell.variables.set(assigned, output);
    words = [];
  };
  for (let next = tokens.next(); !next.done; next = tokens.next()) {
    const token = next.value.groups ?? {};
    if (token.skipped) continue;
    if (token.close) break;
    if (token.pipe || token.end) {
      finish();
      input = token.pipe ? output : UNKNOWN;
      if (token.end) assigned = undefined;
    } else if (token.assigned) {
      assigned = token.assigned.toUpperCase();
    } else if (token.word || token.open) {
      const value = token.word ? wordValue(token.word, shell) : runGroup(tokens, shell);
      if (words.length === 0) [firstToken, called] = [token.word ?? '$(', previous.end === '&'];
      if (previous.redirect) shell.change(previous.redirect.includes('>>') ? 'write' : 'replace', [windowsPath(value)]);
      // A list is one argument, with an entry on each line.
      else words.push(previous.comma ? `${words.pop() ?? ''}\n${value}` : value);
    }
    previous = token;
  }
  finish();
  return output;
}

export function runPowerShell(text: string, shell: Shell): string {
  const tokens = text.matchAll(TOKEN);
  if (METHOD_CALL.test(text.replace(STRINGS, ''))) shell.doesMore('call .NET methods');
  return runGroup(tokens, shell);
}
