// The messages between the extension host and the webview. The host checks every request against this schema.
import * as z from 'zod';
import type { Card, Need } from './card';
import type { QueueOutlook } from './outlook';
import type { Explained } from './refusal';
import { BOARD } from './requests/board';
import { DECIDING } from './requests/deciding';
import { index } from './requests/parts';
import { REVIEWING } from './requests/reviewing';
import { type filterSchema, SHOWING } from './requests/showing';
import { WRITING } from './requests/writing';
import type { ClaimView } from './shared-claims';
import type { Status } from './states';
import type { UndoOffer } from './undo-steps';
import type { BoardStatus, Flow, GuardState } from './views/board';
import type { ItemDetail } from './views/item';
import type { Morning } from './views/morning';
import type { Beneath } from './views/review';

const requestSchema = z.discriminatedUnion('type', [...SHOWING, ...BOARD, ...DECIDING, ...REVIEWING, ...WRITING]);

export const envelopeSchema = z.strictObject({ ticket: index, request: requestSchema });

export type Request = z.infer<typeof requestSchema>;
export type Envelope = z.infer<typeof envelopeSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type Lane = 'needs-you' | Status;

/** What opens in place of an item's panel. */
export type Screen =
  | { kind: 'flow' }
  /** `found` is added to the draft, once. */
  | { kind: 'new-item'; type: Card['type']; found?: { title?: string; description: string } }
  | { kind: 'approve-together'; ids: string[] }
  | { kind: 'confirm-together'; ids?: string[] };

/** A card with what only the whole board can tell. */
export interface ShownCard extends Card {
  /** The dependencies that keep it from starting. */
  waitsOn: string[];
  standsOn: Beneath[];
  change?: ChangeMark;
  claim?: ClaimView;
}

/** What a move needs to know of a card. A selection holds these, since it can be far longer than what is in view. */
export type Picked = Pick<Card, 'id' | 'title' | 'status' | 'version' | 'readOnly'> & {
  needs: Pick<Need, 'kind'>[];
};

/** What a card says of its change without being opened. */
export type ChangeMark = { kind: 'set-aside' } | ({ kind: 'cannot-land' } & Explained);

export interface BoardHeader extends BoardStatus {
  outlook: QueueOutlook;
  morning: Morning;
  /** The board's folder name. */
  name: string;
  /** Why nothing can be changed: an untrusted workspace, or a newer format. */
  readOnly?: string;
  /** Some of the branches to which git would not switch, because of the board's uncommitted files. */
  stoppedSwitches: string[];
  /** While the index is first built. */
  indexing?: { done: number; total: number };
  labels: string[];
  proposals: number;
  /** Every item that stands on another, in view or not. */
  stacked: Pick<ShownCard, 'id' | 'standsOn'>[];
  agents: GuardState[];
  /** The person lets Copilot claim when no hook sees it. */
  allowsUnguarded: boolean;
  /** How many things need the person, on this board and on each of the window's others that has any. */
  waiting: { here: number; elsewhere: { name: string; count: number }[] };
  /** What the Undo key would take back. */
  undo?: UndoOffer;
}

export type HostMessage =
  | { type: 'header'; header: BoardHeader }
  /** `cards` holds only those in view that the page lacks or that changed. The page forgets a card that no lane lists. */
  | { type: 'lanes'; lanes: Record<Lane, { total: number; start: number; ids: string[] }>; cards: ShownCard[] }
  /** `images` has the address of each image in the item's folder, by its path there. No detail means that the item is gone. */
  | { type: 'detail'; id: string; detail?: ItemDetail; images: Record<string, string> }
  /** No index means that the search or a filter hides the card. */
  | { type: 'located'; id: string; lane: Lane; index?: number }
  | { type: 'flow'; flow: Flow }
  /** A command wants the page to show an item, or another screen. */
  | { type: 'reveal'; id: string; sheet?: 'approval' | 'review' | 'hold' }
  | { type: 'revealCard'; id: string }
  | { type: 'revealNext' }
  | { type: 'revealScreen'; screen: Screen }
  /** Every request is answered once. */
  | { type: 'done'; ticket: number; error?: Explained; result?: unknown };
