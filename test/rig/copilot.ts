// Copilot's agent mode in one window, answered by the scripted model.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Conversation, Matcher, Script } from './conversation';
import type { ScriptedModel } from './model';
import { until } from './until';
import type { EditorWindow } from './window';

/** The content of the user's chatLanguageModels.json. */
export function languageModels(model: ScriptedModel): object[] {
  const limits = { toolCalling: true, vision: false, maxInputTokens: 900_000, maxOutputTokens: 8000 };
  const models = [{ id: 'scripted', name: 'Scripted', url: `${model.url}/v1/chat/completions`, ...limits }];
  return [{ name: 'Scripted', vendor: 'customendpoint', apiKey: 'none', apiType: 'chat-completions', models }];
}

/** VS Code's two ways of running an agent. */
export type Harness = 'copilot' | 'local';

/** How an editor is started on each harness. The Copilot harness is reached as VS Code's own smoke tests reach it. */
export function harnessSetup(harness: Harness, model: ScriptedModel) {
  if (harness === 'local') return { settings: {}, env: {}, args: [] };
  const services = ['COPILOT_API_URL', 'COPILOT_DEBUG_GITHUB_API_URL', 'VSCODE_AGENT_HOST_CAPI_URL_OVERRIDE'];
  return {
    settings: {
      'chat.defaultToCopilotHarness': true,
      'chat.editor.preferCopilotHarness': true,
      'chat.defaultModel': 'scripted',
      'chat.allowAnonymousAccess': true,
      'chat.agentHost.unsafeTestToken': 'placeholder',
      'chat.agentHost.githubMcpServer.enabled': false,
    },
    env: { ...Object.fromEntries(services.map((name) => [name, model.url])), GITHUB_COPILOT_API_TOKEN: 'placeholder' },
    args: ['--vscode-option', 'enable-smoke-test-driver'],
    contributes: { languageModelChatProviders: [{ vendor: 'copilot', displayName: 'Default' }] },
  };
}

/** The setting under which a new chat asks nothing. */
export const ALLOW_ALL = ['chat.defaultConfiguration', { approvals: 'allowAll' }] as const;

export class Copilot {
  constructor(
    private readonly window: EditorWindow,
    private readonly model: ScriptedModel,
    private readonly harness: Harness,
  ) {}

  /** Copilot starts switched off, which spares the tests that have no chat. Managing models switches it on. */
  async switchOn(): Promise<void> {
    const { window } = this;
    if (this.harness === 'local') await this.listScriptedModel();
    await window.execute('workbench.action.chat.open');
    // Beside a long agent name the picker shrinks to an icon, and only its accessible name says which model it is.
    await window.page.locator('.interactive-session .model-picker-name[aria-label*="Scripted"]').first().waitFor();
  }

  private async listScriptedModel(): Promise<void> {
    const { window } = this;
    if (!(await window.evaluate((vscode) => !!vscode.extensions.getExtension('GitHub.copilot-chat')))) {
      await window.execute('workbench.action.chat.manage');
      await window.execute('workbench.action.closeActiveEditor');
    }
    await until('Copilot to list the scripted model', () =>
      window.evaluate(async (vscode) => (await vscode.lm.selectChatModels({ vendor: 'customendpoint' })).length),
    );
  }

  /** Plays a fresh chat, in the named agent or the default one. */
  async chat(script: Script, { agent = 'agent', prompt = 'Go on.' } = {}): Promise<Conversation> {
    await this.switchOn();
    await this.window.execute('workbench.action.chat.newChat');
    return this.send(script, prompt, agent);
  }

  /** Plays another turn of the chat on screen. */
  continueChat(script: Script, prompt = 'Go on.'): Promise<Conversation> {
    return this.send(script, prompt);
  }

  /** Plays the chat that the extension opens when `trigger` is done. */
  async chatOpenedBy(trigger: () => Promise<unknown>, matcher: Matcher, script: Script): Promise<Conversation> {
    await this.switchOn();
    const conversation = this.model.play(matcher, script);
    await trigger();
    return this.finished(conversation);
  }

  /** Allows every confirmation until the script has ended, whether or not its chat has. */
  played(conversation: Conversation): Promise<Conversation> {
    const allow = this.window.page
      .locator('.interactive-session .monaco-button:visible', { hasText: /^Allow/ })
      .first();
    return this.model.finished(conversation, async () => {
      if (this.model.deciding || !(await allow.count())) return;
      // The chat redraws while it streams; a click that misses is made again on the next round.
      await allow.click({ timeout: 2000 }).catch(() => undefined);
    });
  }

  /** Waits until the script and its chat have ended, and keeps the edits, lest a new chat ask about them. */
  async finished(conversation: Conversation): Promise<Conversation> {
    await this.played(conversation);
    await this.window.page.locator('.interactive-session .chat-response-loading').first().waitFor({ state: 'hidden' });
    await this.window.execute('chatEditing.acceptAllFiles');
    return conversation;
  }

  private async send(script: Script, prompt: string, mode?: string): Promise<Conversation> {
    const query = `${prompt} (${randomUUID().slice(0, 8)})`;
    const conversation = this.model.play(query, script);
    // With nothing attached, this editor often misses the start of the turn, and then shows no confirmation to press.
    const attached = this.harness === 'copilot' ? [path.join(import.meta.dirname, 'driver/package.json')] : [];
    await this.window.evaluate(
      async (vscode, { files, ...options }) =>
        void (await vscode.commands.executeCommand('workbench.action.chat.open', {
          ...options,
          attachFiles: files.map((file) => vscode.Uri.file(file)),
        })),
      { query, mode, files: attached },
    );
    return this.finished(conversation);
  }
}
