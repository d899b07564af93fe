// Real VS Code (code-server, in Chromium) with the packaged extension, real Copilot and the scripted model.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { type BrowserContext, chromium as playwright } from 'playwright-core';
import { onPath, projectRoot } from './cache';
import { installChinese } from './chinese';
import { extensionsIn, startCodeServer, writeUserFile } from './code-server';
import { Copilot, type Harness, harnessSetup, languageModels } from './copilot';
import { ExtensionHost } from './extension-host';
import { ScriptedModel } from './model';
import { chineseFont, chromium, type EditorAge } from './provision';
import { until } from './until';
import { EditorWindow, type Load } from './window';

export interface EditorOptions {
  vsix?: string;
  harness?: Harness;
  age?: EditorAge;
  settings?: Record<string, unknown>;
  /** Switches Workspace Trust on, so that the folder opens in Restricted Mode. */
  workspaceTrust?: boolean;
  /** Gives the editor a PATH with git and the system's tools, but no `node`. */
  withoutNode?: boolean;
  /** Sets the display language to Simplified Chinese. */
  inChinese?: boolean;
  env?: NodeJS.ProcessEnv;
}

export type ChatWindow = EditorWindow & { copilot: Copilot };

export type Editor = ChatWindow & {
  model: ScriptedModel;
  /** Holds the editor's settings and extensions, and is its HOME. */
  home: string;
  /** Another window of the same editor: it shares settings and secrets. */
  openWindow(target: string): Promise<ChatWindow>;
  /** Ends the editor's server, and gives a window of a new one. */
  restart(): Promise<ChatWindow>;
  close(): Promise<void>;
};

const defaultSettings = {
  'workbench.startupEditor': 'none',
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'terminal.integrated.gpuAcceleration': 'off',
  // Otherwise each window keeps reading every process of the machine, in search of open ports.
  'remote.autoForwardPorts': false,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
  'chat.disableAIFeatures': false,
  'chat.agent.maxRequests': 1000,
};

function pathWithoutNode(home: string): string {
  const bin = path.join(home, 'bin');
  fs.mkdirSync(bin);
  const system = ['/bin', '/usr/bin'].flatMap((folder) =>
    fs.readdirSync(folder).map((name) => path.join(folder, name)),
  );
  const programs = new Map([...system, onPath('git')[0]!].map((file) => [path.basename(file), file]));
  for (const [name, file] of programs) {
    if (!/^(node|nodejs|npm|npx)$/.test(name)) fs.symlinkSync(file, path.join(bin, name));
  }
  return bin;
}

/** A chat at work shimmers, and with no GPU each of its frames is drawn by the processor. Webviews keep their own styles. */
function stillWorkbench(): void {
  if (window !== window.top) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('*, ::before, ::after { animation-duration: 0s !important; transition-duration: 0s !important }');
  document.adoptedStyleSheets.push(sheet);
}

async function openBrowser(): Promise<BrowserContext> {
  const browser = await playwright.launch({
    executablePath: chromium(),
    args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await browser.newContext({
    viewport: { width: 1500, height: 1000 },
    reducedMotion: 'reduce',
    // On loopback, compressing the editor's code costs far more than sending it.
    extraHTTPHeaders: { 'accept-encoding': 'identity' },
  });
  await context.addInitScript(stillWorkbench);
  context.setDefaultTimeout(60_000);
  return context;
}

/** Opens a folder or a .code-workspace file. */
export async function openEditor(target: string, options: EditorOptions = {}): Promise<Editor> {
  const vsix = options.vsix ?? path.join(projectRoot, 'gateboard.vsix');
  if (!fs.existsSync(vsix)) throw new Error(`${vsix} is missing. Run \`npm run package\`.`);
  // The space keeps every path to the extension honest about quoting.
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard editor-'));
  const model = await ScriptedModel.start();
  const undo: (() => unknown)[] = [() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 })];
  const close = async (): Promise<void> => {
    while (undo.length) await undo.pop()!();
    model.close();
  };

  try {
    const hosts: ExtensionHost[] = [];
    const socket = path.join(home, 'driver');
    const drivers = net.createServer((connection) => hosts.push(new ExtensionHost(connection)));
    await once(drivers.listen(socket), 'listening');
    undo.push(() => drivers.close());
    const load: Load = async (navigate) => {
      const known = hosts.length;
      await navigate();
      return until('the window to start its extensions', () => hosts[known], 120_000);
    };

    const { harness = 'copilot', age } = options;
    const setup = harnessSetup(harness, model);
    installDriver(home, setup.contributes);
    writeUserFile(home, 'settings.json', { ...defaultSettings, ...setup.settings, ...options.settings });
    writeUserFile(home, 'chatLanguageModels.json', languageModels(model));
    const PATH = options.withoutNode ? pathWithoutNode(home) : process.env.PATH;
    // VSCODE_CLI stops the editor from taking its PATH from a login shell.
    const env = {
      HOME: home,
      PATH,
      SHELL: '/bin/bash',
      VSCODE_CLI: '1',
      RIG_DRIVER_SOCKET: socket,
      GATEBOARD_TREES: process.env.GATEBOARD_TREES,
      ...setup.env,
      ...options.env,
    };
    const args = [...setup.args, ...(options.workspaceTrust ? [] : ['--disable-workspace-trust'])];
    if (options.inChinese) {
      chineseFont();
      args.push(...installChinese(home));
    }
    let server = await startCodeServer(home, vsix, env, args, age);
    undo.push(() => server.stop());
    const context = await openBrowser();
    undo.push(() => context.browser()!.close());
    const logIn = () =>
      context.request.post(`${server.address}/login`, { form: { password: server.password }, maxRedirects: 0 });
    await logIn();

    const openWindow = async (opened: string): Promise<ChatWindow> => {
      const page = await context.newPage();
      const kind = opened.endsWith('.code-workspace') ? 'workspace' : 'folder';
      const address = `${server.address}/?${kind}=${encodeURIComponent(opened)}`;
      const window = new EditorWindow(page, await load(() => page.goto(address, { waitUntil: 'commit' })), load);
      return Object.assign(window, { copilot: new Copilot(window, model, harness) });
    };
    const restart = async (): Promise<ChatWindow> => {
      server.stop();
      server = await startCodeServer(home, undefined, env, args, age);
      await logIn();
      return openWindow(target);
    };
    return Object.assign(await openWindow(target), { model, home, openWindow, restart, close });
  } catch (error) {
    await close();
    throw error;
  }
}

export function driverIn(home: string): string {
  return path.join(extensionsIn(home), 'rig.driver-1.0.0');
}

function installDriver(home: string, contributes?: object): void {
  fs.cpSync(path.join(import.meta.dirname, 'driver'), driverIn(home), { recursive: true });
  const manifest = path.join(driverIn(home), 'package.json');
  fs.writeFileSync(manifest, JSON.stringify({ ...JSON.parse(fs.readFileSync(manifest, 'utf8')), contributes }));
}

/** Opens an editor for the time of `body`, and leaves a screenshot in test-results/ if that throws. */
export async function withEditor<T>(
  target: string,
  options: EditorOptions,
  body: (editor: Editor) => Promise<T>,
): Promise<T> {
  const editor = await openEditor(target, options);
  try {
    return await editor.watching(path.basename(target), () => body(editor));
  } finally {
    await editor.close();
  }
}
