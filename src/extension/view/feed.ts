// What one page is sent: the cards in its view, and of those only the ones that it lacks or that changed.
import * as vscode from 'vscode';
import type { Card } from '../../core/card';
import { LANES, pickedOf, rowsBetween } from '../../core/lanes';
import { sentences } from '../../core/language';
import type { BoardHeader, Filter, HostMessage, Lane, Picked, Request, ShownCard } from '../../core/protocol';
import { waitsOn } from '../../core/queue';
import { explain } from '../../core/refusal';
import { passesFilter, queryMatcher } from '../../core/search';
import { itemDetail } from '../../operations/views/detail';
import { itemFolder } from '../../store/item';
import type { Boards } from '../boards';
import type { CopilotGuard } from '../copilot-guard';
import { forPerson, wordedForPerson } from '../language';
import { UNTRUSTED } from '../live-board';
import type { LiveBoard } from '../live-board';
import { imagesIn } from './images';
import { morningOf } from './morning';

type Watch = Omit<Extract<Request, { type: 'watch' }>, 'type'>;
type LanesMessage = Extract<HostMessage, { type: 'lanes' }>;

export class Feed {
  watch: Watch = { filter: {}, lanes: {} };

  private selected: string | undefined;
  private sentCards = new Map<string, string>();
  private readonly sent = new Map<string, string>();
  private filtered = { key: '', lanes: new Map<Lane, readonly Card[]>() };

  constructor(
    readonly live: LiveBoard,
    private readonly webview: vscode.Webview,
    private readonly guard: CopilotGuard,
    private readonly boards: Boards,
  ) {}

  sendBoard(): void {
    this.sendIfNew({ type: 'header', header: this.header() });
    const { lanes, cards } = this.lanes();
    if (this.isNew('lanes', lanes) || cards.length) this.post({ type: 'lanes', lanes, cards });
  }

  sendPlace(id: string): void {
    const lane = this.live.catalog.card(id)?.status;
    if (!lane) return;
    const index = this.shownIn(lane).findIndex((card) => card.id === id);
    this.post({ type: 'located', id, lane, index: index < 0 ? undefined : index });
  }

  range({ lane, span }: Extract<Request, { type: 'range' }>): Picked[] {
    const all = this.shownIn(lane);
    const from = span ? all.findIndex(({ id }) => id === span.from) : -1;
    const cards = span ? rowsBetween(all, from < 0 ? span.to : from, span.to) : all;
    return cards.map(pickedOf);
  }

  /** The page has dropped whatever details it had. */
  select(id: string | undefined): void {
    this.selected = id;
    this.sent.delete('detail');
  }

  async sendDetail(): Promise<void> {
    const { live, selected: id } = this;
    if (!id) return;
    const detail = await forPerson(() => itemDetail(live.board(), live.catalog, id, vscode.workspace.isTrusted));
    const images = detail ? imagesIn(itemFolder(live.board(), id), this.webview) : {};
    if (this.selected === id) this.sendIfNew({ type: 'detail', id, detail, images });
  }

  private isNew(name: string, value: object): boolean {
    const text = JSON.stringify(value);
    return this.sent.get(name) !== text && Boolean(this.sent.set(name, text));
  }

  private sendIfNew(message: HostMessage): void {
    if (this.isNew(message.type, message)) this.post(message);
  }

  private post(message: HostMessage): void {
    void this.webview.postMessage(wordedForPerson(message));
  }

  private shownIn(lane: Lane): readonly Card[] {
    return this.matching(this.watch.filter).get(lane) ?? [];
  }

  private header(): BoardHeader {
    const { name, status, indexing, lanes, labels, undo, place } = this.live;
    const newer = status.notices
      .flatMap((notice) => (notice.kind === 'problem' ? notice.problem : []))
      .find(({ code }) => code === 'newer-format');
    const readOnly = wordedForPerson(vscode.workspace.isTrusted ? newer : explain(UNTRUSTED));
    return {
      ...status,
      outlook: this.live.outlook,
      morning: morningOf(this.live),
      name,
      readOnly: readOnly && sentences(readOnly.message, readOnly.next),
      indexing,
      stoppedSwitches: this.live.branches.stoppedSwitches,
      labels,
      proposals: lanes.of('needs-you').filter((card) => card.proposal).length,
      stacked: [...this.live.stacks.standsOn].map(([id, standsOn]) => ({ id, standsOn })),
      agents: forPerson(() => this.guard.agents(place)),
      allowsUnguarded: this.guard.allowsUnguarded(place),
      waiting: {
        here: this.live.waiting,
        elsewhere: this.boards.all
          .filter((other) => other !== this.live && other.waiting)
          .map((other) => ({ name: other.name, count: other.waiting })),
      },
      undo: undo.latest,
    };
  }

  private matching(filter: Filter): Map<Lane, readonly Card[]> {
    const { lanes, catalog, revision } = this.live;
    const key = JSON.stringify([revision, filter]);
    if (this.filtered.key !== key) {
      const matches = filter.query?.trim() ? queryMatcher(filter.query) : undefined;
      const passes = (card: Card): boolean =>
        passesFilter(card, filter) && (!matches || matches(catalog.words(card.id)));
      const any = Object.values(filter).some(Boolean);
      this.filtered = {
        key,
        lanes: new Map(LANES.map((lane) => [lane, any ? lanes.of(lane).filter(passes) : lanes.of(lane)])),
      };
    }
    return this.filtered.lanes;
  }

  /** A dependency that has not been read yet would seem to be missing. */
  private asFarAsRead(card: Card): Card {
    const { indexing, catalog } = this.live;
    return indexing ? { ...card, dependsOn: card.dependsOn.filter((id) => catalog.card(id)) } : card;
  }

  private lanes(): Omit<LanesMessage, 'type'> {
    const { catalog, stacks } = this.live;
    const { standsOn, footholds } = stacks;
    const inView = new Map<string, string>();
    const cards: ShownCard[] = [];
    const lanes = LANES.map((lane) => {
      const all = this.shownIn(lane);
      const { start, count } = this.watch.lanes[lane] ?? { start: 0, count: 0 };
      const stretch = all.slice(start, start + count);
      for (const card of stretch.filter(({ id }) => !inView.has(id))) {
        const shown = {
          ...card,
          waitsOn: card.status === 'done' ? [] : waitsOn(this.asFarAsRead(card), catalog, (id) => footholds.has(id)),
          standsOn: standsOn.get(card.id) ?? [],
          change: this.live.changeMarks.get(card.id),
          claim: this.live.claims.get(card.id),
        };
        inView.set(card.id, JSON.stringify(shown));
        if (this.sentCards.get(card.id) !== inView.get(card.id)) cards.push(shown);
      }
      return [lane, { total: all.length, start, ids: stretch.map((card) => card.id) }];
    });
    this.sentCards = inView;
    return { lanes: Object.fromEntries(lanes) as LanesMessage['lanes'], cards };
  }
}
