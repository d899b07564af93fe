import * as vscode from 'vscode';
import { sentences } from '../../core/language';
import { Refusal } from '../../core/refusal';
import { isAnothers } from '../../core/shared-claims';
import { paragraphs } from '../../core/text';
import { describeClaim } from '../../core/wording/sharing';
import {
  type Destination,
  destinations,
  type SeenClaim,
  startSharing,
  takeOverClaim,
} from '../../operations/person/sharing';
import { forPerson, t, wordedForPerson } from '../language';
import type { LiveBoard } from '../live-board';
import { confirm, plain, withStatusBarProgress } from '../messages';
import { type CommandContext, currentBoard } from './context';

async function pickDestination(all: Destination[]): Promise<Destination | undefined> {
  if (all.length === 1) return all[0];
  const picks = all.map((one) => ({ label: one.remote, description: plain(one.address), one }));
  const options = { title: t('Share Claims'), placeHolder: t('Choose the remote that your team pushes to') };
  return (await vscode.window.showQuickPick(picks, options))?.one;
}

function whileAsking<Result>(remote: string, work: () => Promise<Result>): Thenable<Result> {
  return withStatusBarProgress(t('Asking {0}', remote), work);
}

export async function shareClaims(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const destination = await pickDestination(await destinations(live.writable()));
  if (!destination) return;
  const { remote, address, ref } = destination;
  const detail = paragraphs(
    t('Whenever a claim starts or ends, your git pushes one ref, {0}, to {1}. It is not a branch.', ref, address),
    t(
      "For each claim it holds the item's id, whether that is to plan or to implement, your user.name from git, the time and a random id. Once the plan is approved or the item is done, it adds the id and time of that decision. Whoever can read the remote can read this.",
    ),
    t('No code, title or path is pushed, and nothing else is.'),
    t(
      'This sets "share" in .gateboard/config.yml. Once you commit that, the clones of your teammates push their claims too. Remove it to stop.',
    ),
  );
  if (!(await confirm(t('Share claims through {0}?', remote), detail, t('Share Claims')))) return;
  const trouble = wordedForPerson(await whileAsking(remote, () => startSharing(live.writable(), destination)));
  await live.refresh('everything');
  if (trouble)
    void vscode.window.showWarningMessage(
      plain(sentences(t('Sharing is on, but claims stay unshared for now.'), trouble.message, trouble.next)),
    );
  else void vscode.window.showInformationMessage(t('Claims are shared through {0}.', remote));
}

export async function askToTakeOver(live: LiveBoard, seen: SeenClaim): Promise<void> {
  const claim = live.claims.get(seen.id);
  if (claim?.id !== seen.claim || !isAnothers(claim)) throw new Refusal({ kind: 'claimChanged', item: seen.id });
  const detail = paragraphs(
    forPerson(() => describeClaim(claim)),
    t('Their board will say that you took it over. Their work stays in their clone, and an agent there is not ended.'),
  );
  if (!(await confirm(t('Take over the claim on {0}?', seen.id), detail, t('Take Over')))) return;
  await whileAsking(claim.remote, () => live.decide((board, person) => takeOverClaim(board, person, seen)));
}
