// Which shell reads a command, and how to quote for it.
import type { ShellCommand } from '../core/guard/action';

type Dialect = ShellCommand['dialect'];

/** The shell that a host starts when a tool does not say which. */
export const SYSTEM_DIALECT: Dialect = process.platform === 'win32' ? 'powershell' : 'posix';

const QUOTED = /'[^']*'|"[^"]*"/g;
const HERE_DOCUMENT = /<<-?\s*\\?("|\w)/;
const ONLY_POWERSHELL = [
  /(^|[;|({\n])\s*[a-z]+-(content|item|childitem|file|location|string|object|path|output|host|expression)(\s|$)/i,
  /(^|[;({\n])\s*(&\s*["$]|\$[\w:]+\s*=)/,
  /\$env:\w/i,
  />\s*(nul|\$null)(\s|;|$)/i,
  /\s\.\\[\w.]/,
];

/**
 * `usual` is the shell that the tool has on this system. Copilot and Codex call their shell tool `Bash` even where it is
 * PowerShell, so the text has a say too.
 */
export function dialectOf(text: string, usual: Dialect): Dialect {
  const code = text.replace(QUOTED, '""');
  if (HERE_DOCUMENT.test(code)) return 'posix';
  return ONLY_POWERSHELL.some((sign) => sign.test(code)) ? 'powershell' : usual;
}

/** A word that the dialect reads as itself. */
export function quoted(word: string, dialect: Dialect): string {
  return `'${dialect === 'posix' ? word.replaceAll("'", "'\\''") : word.replace(/['‘’]/g, '$&$&')}'`;
}
