import { editItem, editText } from '../../../operations/person/edit';
import { fileItem, termsFor } from '../../../operations/person/file';
import { keepPasted, readPasted } from '../../../store/images';
import { keepWriting, readWriting } from '../../../store/writing';
import { openItemFile, openLink } from '../links';
import type { WRITING } from '../../../core/requests/writing';
import { keepForUndo } from '../undo';
import type { Handlers } from './handlers';

export const WRITING_HANDLERS: Handlers<typeof WRITING> = {
  async file(live, request) {
    const { id, moves } = await live.decide((board, person) => fileItem(board, person, request));
    if (request.decision) keepForUndo(live, moves, request.decision === 'accept' ? 'accepted' : 'planned');
    else live.undo.moveOn();
    await live.refresh([id]);
    return id;
  },
  terms: (live, { itemType }) => termsFor(live.writable(), itemType),
  readWriting: (live, { of }) => readWriting(live.place, of),
  keepWriting: (live, { of, writing }) => keepWriting(live.writable(), of, writing),
  pasteImage: (live, { base64 }) => keepPasted(live.writable(), Buffer.from(base64, 'base64')),
  pastedImage: (live, { name }) => readPasted(live.place, name)?.toString('base64'),
  edit: (live, request) => editItem(live.writable(), request),
  editText: (live, request) => editText(live.writable(), request),
  openFile: (live, { id, file, line }) => openItemFile(live, id, file, line),
  openLink: (live, { id, href }) => openLink(live, id, href),
};
