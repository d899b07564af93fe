import * as vscode from 'vscode';
import { envelopeSchema } from '../../core/protocol';
import type { HostMessage, Request } from '../../core/protocol';
import { Refusal, explain } from '../../core/refusal';
import { flawOf } from '../../core/wording/fields';
import type { Seen } from '../../operations/person/decide';
import { boardFlow } from '../../operations/views/flow';
import { logError } from '../../store/error-log';
import { localPath } from '../../store/local-state';
import type { Boards } from '../boards';
import type { CopilotGuard } from '../copilot-guard';
import { wordedForPerson } from '../language';
import type { LiveBoard } from '../live-board';
import { showRefusal } from '../messages';
import { Feed } from './feed';
import { pageHtml } from './html';
import type { Layout } from './html';
import { perform } from './requests';

/** One webview. It can be thrown away at any time, and says `ready` when it is back. */
export class Page implements vscode.Disposable {
  private live: LiveBoard | undefined;
  private feed: Feed | undefined;
  private untilReady: HostMessage | undefined;
  private detailing = Promise.resolve();
  private detailQueued = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly host: vscode.WebviewView | vscode.WebviewPanel,
    private readonly layout: Layout,
    private readonly extensionUri: vscode.Uri,
    private readonly boards: Boards,
    private readonly guard: CopilotGuard,
  ) {
    this.subscriptions = vscode.Disposable.from(
      host.webview.onDidReceiveMessage((message: unknown) => this.receive(message)),
      boards.onDidChange(() => this.follow()),
      vscode.workspace.onDidChangeConfiguration(() => this.follow()),
    );
    this.follow();
  }

  get visible(): boolean {
    return this.host.visible;
  }

  /** For a command's message, which may come before the page has loaded. */
  tell(message: HostMessage): void {
    if (this.feed) void this.host.webview.postMessage(wordedForPerson(message));
    else this.untilReady = message;
  }

  dispose(): void {
    this.feed = undefined;
    this.subscriptions.dispose();
  }

  private follow(): void {
    const { shown } = this.boards;
    if (shown === this.live) return void this.send();
    this.live = shown;
    this.feed = undefined;
    const { webview } = this.host;
    const dist = vscode.Uri.joinPath(this.extensionUri, 'dist');
    webview.options = {
      enableScripts: true,
      localResourceRoots: shown
        ? [
            dist,
            ...[shown.place.boardDir, localPath(shown.place, 'awayFolder')].map((folder) => vscode.Uri.file(folder)),
          ]
        : [],
    };
    webview.html = shown ? pageHtml(webview, dist, this.layout) : '';
  }

  /** Details ask git, so changes that come meanwhile share one more look. */
  private send(): Promise<void> {
    this.feed?.sendBoard();
    if (!this.detailQueued) {
      this.detailQueued = true;
      this.detailing = this.detailing.then(() => {
        this.detailQueued = false;
        return this.feed?.sendDetail().catch(showRefusal);
      });
    }
    return this.detailing;
  }

  private async receive(message: unknown): Promise<void> {
    const parsed = envelopeSchema.safeParse(message);
    const ticket = parsed.data?.ticket ?? envelopeSchema.shape.ticket.safeParse(Object(message).ticket).data;
    let error, result;
    try {
      if (!parsed.success) throw new Refusal(flawOf(parsed.error.issues[0]!));
      result = await this.handle(parsed.data.request);
    } catch (thrown) {
      logError(this.live?.place, 'board', thrown);
      error = explain(thrown);
    }
    if (ticket !== undefined && this.feed) this.tell({ type: 'done', ticket, error, result });
  }

  /** Of many selected cards, the one that was refused for having changed may be far out of view. */
  private showWhatChanged({ catalog }: LiveBoard, cards: readonly Seen[]): void {
    const changed = cards.length > 1 && cards.find(({ id, version }) => catalog.card(id)?.version !== version);
    if (changed) this.tell({ type: 'revealCard', id: changed.id });
  }

  private async handle(request: Request): Promise<unknown> {
    const { live } = this;
    if (live && request.type === 'ready') this.feed = new Feed(live, this.host.webview, this.guard, this.boards);
    const { feed } = this;
    if (!live || !feed) return;
    switch (request.type) {
      case 'ready':
        if (this.untilReady) this.tell(this.untilReady);
        this.untilReady = undefined;
        return feed.sendBoard();
      case 'watch':
        feed.watch = request;
        return feed.sendBoard();
      case 'select':
        feed.select(request.id);
        return feed.sendDetail();
      case 'locate':
        return feed.sendPlace(request.id);
      case 'range':
        return feed.range(request);
      case 'flow':
        return this.tell({ type: 'flow', flow: await boardFlow(live.board()) });
      default: {
        const result = await perform(live, request).catch((error: unknown) => {
          if (request.type === 'move') this.showWhatChanged(live, request.cards);
          throw error;
        });
        // The page is told what changed before it is told that its request is done.
        await this.send();
        return result;
      }
    }
  }
}
