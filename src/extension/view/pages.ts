import * as vscode from 'vscode';
import type { HostMessage } from '../../core/protocol';
import type { Boards } from '../boards';
import type { CopilotGuard } from '../copilot-guard';
import { Page } from './page';

const SIDEBAR = 'gateboard.board';
const TAB = 'gateboard.tab';

/** The board in the sidebar, and in at most one editor tab. */
export class Pages implements vscode.Disposable {
  private sidebar: Page | undefined;
  private tab: { panel: vscode.WebviewPanel; page: Page } | undefined;
  private forSidebar: HostMessage | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly boards: Boards,
    private readonly guard: CopilotGuard,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.window.registerWebviewViewProvider(
        SIDEBAR,
        { resolveWebviewView: (view) => this.fillSidebar(view) },
        { webviewOptions: { retainContextWhenHidden: true } },
      ),
      vscode.window.registerWebviewPanelSerializer(TAB, {
        deserializeWebviewPanel: async (panel) => this.fillTab(panel),
      }),
    );
  }

  get visible(): boolean {
    return Boolean(this.sidebar?.visible || this.tab?.page.visible);
  }

  openTab(): void {
    if (this.tab) return this.tab.panel.reveal();
    this.fillTab(
      vscode.window.createWebviewPanel(TAB, 'Gateboard', vscode.ViewColumn.Active, { retainContextWhenHidden: true }),
    );
  }

  /** In the tab if the person is looking at it, and otherwise in the sidebar. */
  async reveal(message: HostMessage): Promise<void> {
    if (this.tab?.page.visible) {
      this.tab.panel.reveal();
      return this.tab.page.tell(message);
    }
    if (this.sidebar) this.sidebar.tell(message);
    else this.forSidebar = message;
    await vscode.commands.executeCommand(`${SIDEBAR}.focus`);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private fillSidebar(view: vscode.WebviewView): void {
    const page = new Page(view, 'sidebar', this.extensionUri, this.boards, this.guard);
    const describe = (): void =>
      void (view.description = this.boards.all.length > 1 ? this.boards.shown?.name : undefined);
    const describing = this.boards.onDidChange(describe);
    describe();
    if (this.forSidebar) page.tell(this.forSidebar);
    this.forSidebar = undefined;
    this.sidebar = page;
    view.onDidDispose(() => {
      vscode.Disposable.from(page, describing).dispose();
      if (this.sidebar === page) this.sidebar = undefined;
    });
  }

  private fillTab(panel: vscode.WebviewPanel): void {
    const page = new Page(panel, 'tab', this.extensionUri, this.boards, this.guard);
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    this.tab = { panel, page };
    panel.onDidDispose(() => {
      page.dispose();
      if (this.tab?.page === page) this.tab = undefined;
    });
  }
}
