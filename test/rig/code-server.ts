// Starts code-server on loopback, with a home of its own and a packaged extension installed.
import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { startGroup } from './process-group';
import { codeServer, type EditorAge, nodeFor } from './provision';
import { until } from './until';

export interface CodeServer {
  address: string;
  password: string;
  stop(): void;
}

export const extensionsIn = (home: string): string => path.join(home, 'extensions');

export function writeUserFile(home: string, name: string, content: unknown): void {
  fs.mkdirSync(path.join(home, 'data/User'), { recursive: true });
  fs.writeFileSync(path.join(home, 'data/User', name), JSON.stringify(content));
}

/** Copilot, git, the themes, and the colours of the files that tests open. Every window pays for each one that it has. */
const USED_BUILT_INS =
  /^(copilot|github-authentication|prompt-basics|git|git-base|theme-(defaults|seti|modern-icons)|javascript|json|markdown-basics|yaml|log)$/;

function unusedBuiltIns(age: EditorAge): string[] {
  const folder = path.resolve(codeServer(age), '../../../lib/vscode/extensions');
  return fs
    .readdirSync(folder)
    .filter((name) => !USED_BUILT_INS.test(name))
    .map((name) => path.join(folder, name, 'package.json'))
    .filter((manifest) => fs.existsSync(manifest))
    .map((manifest) => JSON.parse(fs.readFileSync(manifest, 'utf8')))
    .map(({ publisher, name }) => `${publisher}.${name}`);
}

export async function startCodeServer(
  home: string,
  /** Without one, it has what was installed in `home` before. */
  vsix: string | undefined,
  environment: NodeJS.ProcessEnv,
  args: string[],
  age: EditorAge = 'current',
): Promise<CodeServer> {
  const node = nodeFor(age);
  const password = randomBytes(12).toString('hex');
  const config = path.join(home, 'config.yaml');
  // Given the password itself, the server runs Argon2 for every request, which costs more than all else that it does.
  const hash = createHash('sha256').update(password).digest('hex');
  fs.writeFileSync(config, `bind-addr: 127.0.0.1:0\nauth: password\nhashed-password: "${hash}"\n`, { mode: 0o600 });
  const places = [
    '--config',
    config,
    '--user-data-dir',
    path.join(home, 'data'),
    '--extensions-dir',
    extensionsIn(home),
  ];
  // These would replace the password or the address, or hand the folder to another editor.
  const inherited = Object.entries(environment).filter(
    ([name]) => !/^((HASHED_)?PASSWORD|PORT|CODE_SERVER_.*|VSCODE_IPC_HOOK_CLI)$/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    EXTENSIONS_GALLERY: '{}',
    VSCODE_SKIP_BUILTIN_EXTENSIONS: unusedBuiltIns(age).join(),
  };
  const installing = [codeServer(age), ...places, '--install-extension'];
  if (vsix) await promisify(execFile)(node, [...installing, vsix], { env, timeout: 180_000 });
  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  const uncompressed = age === 'current' ? ['--vscode-option', 'disable-websocket-compression'] : [];
  const server = startGroup(node, [codeServer(age), ...places, ...quiet, ...uncompressed, ...args], home, env);
  try {
    const address = await until(
      () => `code-server to listen:\n${server.output()}`,
      () => {
        if (server.child.exitCode !== null) throw new Error(`code-server ended:\n${server.output()}`);
        return /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(server.output())?.[1];
      },
    );
    return { address, password, stop: server.stop };
  } catch (error) {
    server.stop();
    throw error;
  }
}
