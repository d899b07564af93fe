import { editItem } from '../../../operations/person/edit';
import { openItemFile, openLink } from '../links';
import type { WRITING } from '../../../core/requests/writing';
import type { Handlers } from './handlers';

export const WRITING_HANDLERS: Handlers<typeof WRITING> = {
  edit: (live, request) => editItem(live.writable(), request),
  openFile: (live, { id, file, line }) => openItemFile(live, id, file, line),
  openLink: (live, { id, href }) => openLink(live, id, href),
};
