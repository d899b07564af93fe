// One editor window, worked with keys and mouse as a person would.
import path from 'node:path';
import type { TestContext } from 'node:test';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { projectRoot } from './cache';
import type { ExtensionHost, HostAction } from './extension-host';
import { until } from './until';

const themes = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  'high-contrast': ['Default High Contrast', 'hc-black'],
} as const;

/** Loads a page with `navigate`, and gives the extension host that this started. */
export type Load = (navigate: () => Promise<unknown>) => Promise<ExtensionHost>;

export class EditorWindow {
  constructor(
    readonly page: Page,
    private host: ExtensionHost,
    private readonly load: Load,
  ) {}

  /** The visible webview of a sidebar view. */
  get sidebar(): FrameLocator {
    return this.webview('[src*="purpose=webviewView"]');
  }

  /** The visible webview of an editor tab. */
  get tab(): FrameLocator {
    return this.webview(':not([src*="purpose="])');
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget:visible');
  }

  get dialog(): Locator {
    return this.page.locator('.monaco-dialog-box');
  }

  /** The texts in the list of notifications. The way in which the Copilot harness is reached switches toasts off. */
  async notifications(): Promise<string[]> {
    await this.execute('notifications.showList');
    const texts = await this.page.locator('.notifications-center .notification-list-item').allInnerTexts();
    await this.execute('notifications.hideList');
    return texts;
  }

  /** Waits for a notification, and presses its button if one is named. */
  async notified(text: string | RegExp, button?: string): Promise<void> {
    await this.execute('notifications.showList');
    const item = this.page.locator('.notifications-center .notification-list-item', { hasText: text }).first();
    await item.waitFor();
    if (button) await item.getByRole('button', { name: button }).click();
    else await this.execute('notifications.hideList');
  }

  /** Runs a function in the extension host. It travels as text, so it sees only its arguments, and gives JSON. */
  evaluate<A, R>(action: HostAction<A, R>, argument?: A): Promise<R> {
    return this.host.evaluate(action, argument);
  }

  /** Runs a command by its id, and waits for its end. */
  async execute(id: string, ...args: unknown[]): Promise<void> {
    await this.evaluate(async (vscode, call) => void (await vscode.commands.executeCommand(call.id, ...call.args)), {
      id,
      args,
    });
  }

  /** Picks a command in the palette. The palette lists what it knew when it opened, so it may be opened again. */
  async command(title: string): Promise<void> {
    const row = this.row(title);
    await until(`"${title}" in the palette`, async () => {
      await this.execute('workbench.action.quickOpen', `>${title}`);
      if (
        await row.waitFor({ timeout: 3000 }).then(
          () => true,
          () => false,
        )
      )
        return true;
      await this.execute('workbench.action.closeQuickOpen');
    });
    await row.click();
  }

  async pick(label: string | RegExp): Promise<void> {
    await this.row(label).click();
  }

  /** Answers the input box whose title, prompt or placeholder holds `asked`. */
  async answer(asked: string | RegExp, text: string): Promise<void> {
    const titled = this.quickInput.filter({ hasText: asked }).locator('.quick-input-box input');
    const input = titled.or(this.quickInput.getByPlaceholder(asked)).first();
    await input.fill(text);
    await input.press('Enter');
  }

  /** Presses a button of the modal dialog, and gives what the dialog said. */
  async pressInDialog(button: string | RegExp): Promise<string> {
    const dialog = (await this.dialog.elementHandle())!;
    const said = await this.dialog.locator('.dialog-message-container').innerText();
    await this.dialog.locator('.dialog-buttons').getByRole('button', { name: button, exact: true }).click();
    await dialog.waitForElementState('hidden');
    return said;
  }

  async reload(): Promise<void> {
    this.host = await this.load(() => this.command('Developer: Reload Window'));
  }

  /** Changes a user setting. `chat.useHooks: false` switches every agent hook off. */
  async setSetting(key: string, value: unknown): Promise<void> {
    await this.evaluate((vscode, to) => vscode.workspace.getConfiguration().update(to.key, to.value, true), {
      key,
      value,
    });
  }

  async setTheme(theme: keyof typeof themes): Promise<void> {
    const [name, className] = themes[theme];
    await this.setSetting('workbench.colorTheme', name);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  async setSidebarWidth(width: number): Promise<void> {
    const sidebar = this.page.locator('.part.sidebar');
    const { x, y, height, width: before } = (await sidebar.boundingBox())!;
    await this.page.mouse.move(x + before, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
    // The sash stays lit under the pointer, which would show in screenshots.
    await this.page.mouse.move(0, 0);
    await until(
      `a sidebar of ${width} px`,
      async () => Math.abs((await sidebar.boundingBox())!.width - width) <= 2,
      10_000,
    );
  }

  /** Saves the window, or a part of it, in test-results/, and gives the file. */
  async screenshot(name: string, part: Page | Locator = this.page): Promise<string> {
    const file = path.join(projectRoot, 'test-results', `${name.replace(/\W+/g, '-').slice(0, 100)}.png`);
    await part.screenshot({ path: file });
    return file;
  }

  /** Runs `body`, and leaves a screenshot if it throws. */
  async watching<T>(name: string, body: () => Promise<T>): Promise<T> {
    try {
      return await body();
    } catch (error) {
      await this.screenshot(`failed ${name}`).catch((reason) => console.error('No screenshot:', reason));
      throw error;
    }
  }

  /** A subtest that leaves a screenshot if it fails. Later steps build on it, so a failure ends the test. */
  async step(test: TestContext, name: string, body: () => Promise<void>): Promise<void> {
    let passed = false;
    await test.test(name, async () => {
      await this.watching(name, body);
      passed = true;
    });
    if (!passed) throw new Error(`The steps after "${name}" were not run.`);
  }

  private row(label: string | RegExp): Locator {
    return this.quickInput.locator('.monaco-list-row', { hasText: label }).first();
  }

  private webview(kind: string): FrameLocator {
    return this.page.locator(`iframe.webview${kind}:visible`).first().contentFrame().frameLocator('#active-frame');
  }
}
