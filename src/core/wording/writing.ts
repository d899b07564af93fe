// Why an item cannot be written as it was given.
import { t } from '../language';
import { formatBytes } from '../text';
import type { Wording } from './words';

export const WRITING = {
  dependencyCycle: ({ cycle }: { cycle: string[] }) => ({
    code: 'cycle',
    message: t('These dependencies would make a cycle, in which no item could start: {0}.', cycle.join(' → ')),
    next: t('Leave this one out, or remove another of them first.'),
  }),
  textChanged: ({ item }: { item: string }) => ({
    code: 'changed-since-read',
    message: t('The description or the acceptance list of {0} changed while you were editing it.', item),
    next: t('Your text is kept. Read the other version on the card, and choose which one stays.'),
  }),
  listHidden: () => ({
    code: 'bad-value',
    message: t('The description would hide the acceptance list.'),
    next: t('Close its last code block or comment, or move what is under its own "Acceptance" heading into the list.'),
  }),
  termsChanged: () => ({
    code: 'changed',
    message: t("The project's settings changed after you were shown what you approve. Nothing was filed."),
    next: t('Read it again, and then approve.'),
  }),
  notAnImage: () => ({
    code: 'bad-value',
    message: t('That file is not a PNG, JPEG, GIF or WebP image.'),
    next: t('Paste a screenshot of it, or link to it in the description.'),
  }),
  imageTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('An image may have {0} at most.', formatBytes(limit)),
    next: t('Crop it, or save it as a JPEG.'),
  }),
  imagesTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The images of one item may have {0} in all.', formatBytes(limit)),
    next: t('Remove one from the description.'),
  }),
  imageGone: ({ name }: { name: string }) => ({
    code: 'no-file',
    message: t('The description links to the image {0}, which is not here.', name),
    next: t('Remove it from the description, and paste it again.'),
  }),
} satisfies Wording;
