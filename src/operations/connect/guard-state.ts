// The ways in which a host skips a hook that is in its settings, often without a word.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { MARK } from './host';

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Empty for a file that cannot be read, which is as little use to the host. */
export function textOf(file: string): string {
  return attempt(() => (fs.statSync(file).isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : '')) ?? '';
}

export function whyNotStrictJson(file: string): string | undefined {
  if (attempt(() => JSON.parse(textOf(file)) as unknown)) return undefined;
  return `it ignores ${file}, which is not plain JSON. Take out its comments and trailing commas.`;
}

export function whyHooksDisabled(file: string): string | undefined {
  const settings = parseJson(textOf(file)) as { disableAllHooks?: unknown } | undefined;
  return settings?.disableAllHooks === true ? `${file} sets disableAllHooks. Take that out.` : undefined;
}

/** Codex keeps the person's answer in their own settings, under the hook's file and position. */
export function whyCodexDistrusts(hooksFile: string): string | undefined {
  const trusted = attempt(() => {
    const home = process.env.CODEX_HOME || path.join(os.homedir(), '.codex');
    const { hooks } = JSON.parse(textOf(hooksFile)) as { hooks: { PreToolUse: unknown[] } };
    const position = hooks.PreToolUse.findIndex((group) => JSON.stringify(group).includes(MARK));
    const config = parseToml(textOf(path.join(home, 'config.toml'))) as {
      hooks?: { state?: Record<string, { trusted_hash?: string; enabled?: boolean }> };
    };
    const answer = config.hooks?.state?.[`${hooksFile}:pre_tool_use:${position}:0`];
    return answer?.trusted_hash && answer.enabled !== false;
  });
  return trusted ? undefined : 'it skips hooks until you trust them.';
}
