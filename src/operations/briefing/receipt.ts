import type { Receipt } from '../../core/views/queue';
import { receiptLine } from '../../core/wording/dispatching';
import type { Reply } from '../tool';

const NEXT: Record<Receipt['outcome'], string> = {
  reported: 'The person takes it from here, on the board. Stop, and answer with the receipt line above.',
  blocked: 'The item is frozen until the person answers. Stop, and answer with the receipt line above.',
  failed: 'Stop, and answer with the receipt line above.',
};

export function receiptReply(receipt: Receipt): Reply {
  return { text: receiptLine(receipt), next: NEXT[receipt.outcome], data: receipt };
}
