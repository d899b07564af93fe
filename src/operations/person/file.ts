// Filing what the person wrote on the form, with the decision that they made there.
import { draftContract } from '../../core/contract';
import { withFrontMatter } from '../../core/documents/front-matter';
import { readItemFile } from '../../core/documents/item-file';
import { withText } from '../../core/documents/rewrite';
import { canonical, sha256 } from '../../core/hash';
import type { ItemType } from '../../core/ids';
import { PLAN_FILE } from '../../core/item-files';
import type { TddMode } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import type { ItemText, Terms } from '../../core/writing';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { derive } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { forgetWriting } from '../../store/writing';
import { addItem } from '../new-item';
import { modesFor, projectFiles } from '../views/approval';
import { approveItem } from './approve';
import { decide } from './decide';
import type { Undoable } from './decide';
import { imagesToAdd } from './images';

/** `terms` is the version of those that the person was shown. */
interface Approving {
  terms: string;
  tdd: TddMode;
}

export interface Filing {
  itemType: ItemType;
  title: string;
  text: ItemText;
  decision?: 'accept' | Approving;
}

/** All that approving a new item without a plan would seal, but for the item's own words. */
function sealedTerms({ config }: Board, type: ItemType): Omit<Terms, 'matchedFiles'> {
  const blank = { file: { ...readItemFile('', ''), type }, plan: { body: '' }, testCases: '' };
  const { digests: _words, ...contract } = draftContract(blank, config);
  return { version: sha256(canonical(contract)).slice(0, 16), contract, modes: modesFor(contract) };
}

export async function termsFor(board: Board, type: ItemType): Promise<Terms> {
  return { ...sealedTerms(board, type), matchedFiles: (await projectFiles(board)).length };
}

/** A mode other than the usual one is written down, as it is when it is chosen on the approval sheet. */
function documentsFor(board: Board, type: ItemType, { terms, tdd }: Approving): Record<string, string> {
  const { version, contract, modes } = sealedTerms(board, type);
  if (version !== terms) throw new Refusal({ kind: 'termsChanged' });
  if (!modes.includes(tdd)) throw new Refusal({ kind: 'noTestCommand', tdd });
  return tdd === contract.tdd ? {} : { [PLAN_FILE]: withFrontMatter({ tdd }, '') };
}

/** Whatever can be refused is refused before the item exists, so that the form can be sent again. */
export function fileItem(
  board: Board,
  person: Person,
  { itemType: type, title, text, decision }: Filing,
): Promise<{ id: string; moves: Undoable[] }> {
  return changeBoard(board, async () => {
    const body = withText('', text, '\n');
    const images = imagesToAdd(board, body);
    const documents = typeof decision === 'object' ? documentsFor(board, type, decision) : {};
    const id = addItem(board, { kind: 'person', name: person.name }, { title, type, body, documents, images });
    derive(board, () => forgetWriting(board, type, Object.keys(images)));
    if (!decision) return { id, moves: [] };
    const item = requireItem(board, id);
    if (decision !== 'accept') return { id, moves: await approveItem(board, person, item) };
    return { id, moves: await decide(board, person, item, { type: 'moved', data: { to: 'accepted' } }) };
  });
}
