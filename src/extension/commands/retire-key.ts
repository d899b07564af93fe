import * as vscode from 'vscode';
import { Refusal } from '../../core/refusal';
import { paragraphs } from '../../core/text';
import { retirableKeys, retireKey, sealedWith } from '../../operations/person/retire';
import { plural, t } from '../language';
import { confirm, plain, withStatusBarProgress } from '../messages';
import { type CommandContext, currentBoard } from './context';

export async function retireKeyInPalette(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const own = await live.identity.keyFor(live.place);
  const picks = retirableKeys(live.board()).map((known) => ({
    label: plain(known.name || known.file),
    description: plain(known.file),
    detail: known.key === own ? t('Your key on this machine') : undefined,
    known,
  }));
  if (!picks.length) throw new Refusal({ kind: 'noKeyToRetire' });
  const options = { title: t('Retire a Key'), placeHolder: t('Choose a key'), matchOnDescription: true };
  const picked = await vscode.window.showQuickPick(picks, options);
  if (!picked) return;
  const { key, file } = picked.known;
  const { here, elsewhere } = await withStatusBarProgress(t('Finding what the key has sealed'), () =>
    sealedWith(live.writable(), key),
  );
  const detail = paragraphs(
    plural(
      here.length,
      'It has sealed {0} decision in this checkout, which stays good.',
      'It has sealed {0} decisions in this checkout, which stay good.',
    ),
    elsewhere.length > 0 &&
      plural(
        elsewhere.length,
        '{0} more is only on other branches. Do not keep it if the key may have been stolen.',
        '{0} more are only on other branches. Do not keep them if the key may have been stolen.',
      ),
    t('Nothing else that it seals will count, so pull first. This cannot be undone.'),
    key === own && t('It is your own key. You get a new one, which your teammates have to trust.'),
  );
  const keepAll = t('Retire and Keep Those Too');
  const choices = [t('Retire'), ...(elsewhere.length ? [keepAll] : [])];
  const choice = await confirm(t('Retire the key of {0} ({1})?', picked.label, file), detail, ...choices);
  if (!choice) return;
  await live.decide((board, person) =>
    retireKey(board, person, key, choice === keepAll ? [...here, ...elsewhere] : here),
  );
  await live.refresh('everything');
  if (key === own) await live.identity.person(live.place);
  else
    void vscode.window.showInformationMessage(
      t('The key is retired. Commit the board, so that your teammates get that.'),
    );
}
