// Shared claims: who holds one, and why the remote could not be used.
import { agentOr, sentences, t } from '../language';
import type { ClaimView } from '../shared-claims';
import { duration } from '../text';
import type { Wording } from './words';

interface Failure {
  remote: string;
  said: string;
}

/** Without `trouble`, which may hold the remote's own words. */
export function describeClaim({ state, name, at, remote, for: kind }: Omit<ClaimView, 'trouble'>): string {
  const age = duration(Date.now() - Date.parse(at));
  switch (state) {
    case 'ours':
      return t('This clone has held the claim for {0}, and {1} lists it.', age, remote);
    case 'unshared':
      return t('This claim is unshared: {0} does not list it, so another clone may take the item too.', remote);
    case 'leaving':
      return t('This clone no longer needs its claim, but that is unshared: {0} may still list it.', remote);
    case 'theirs':
      return kind === 'plan'
        ? t('"{0}" has held the claim to plan this item for {1}, in another clone.', name, age)
        : t('"{0}" has held the claim on this item for {1}, in another clone.', name, age);
    case 'finished':
      return kind === 'plan'
        ? t('"{0}" has planned this item, and the commit with its approval is not on this branch yet.', name)
        : t('"{0}" has finished this item, and that commit is not on this branch yet.', name);
    case 'taken':
      return t('"{0}" took over the claim of this clone {1} ago. The work that was done here is kept.', name, age);
    case 'clash':
      return t('The claim of this clone was unshared, and "{0}" has held one on the same item for {1}.', name, age);
  }
}

/** In a few words, for a card or a line of a list. */
export function claimLabel({ state, name, for: kind }: ClaimView, age: string): string {
  return {
    ours: t('Yours · {0}', age),
    unshared: t('Unshared'),
    leaving: t('Unshared'),
    theirs: `${name} · ${age}`,
    finished: kind === 'plan' ? t('Planned by {0}', name) : t('Done by {0}', name),
    taken: t('Taken over by {0}', name),
    clash: t('Also claimed by {0}', name),
  }[state];
}

/** The claim, and for one that the remote has not heard of, the cause and the cure. */
export function explainClaim(view: ClaimView): string {
  const { state, trouble } = view;
  const isBehind = state === 'unshared' || state === 'leaving';
  return sentences(
    describeClaim(view),
    isBehind && trouble?.message,
    isBehind && trouble?.next,
    isBehind && t('The board tries again by itself.'),
  );
}

export const SHARING = {
  badShare: () => ({
    code: 'bad-value',
    message: t('"share" is not the name of a remote.'),
    next: t('Give a name that `git remote` lists, such as origin, and no address.'),
  }),
  noRemotes: () => ({
    code: 'unshared',
    message: t('This repository has no remote through which to share claims.'),
    next: t('Add one with `git remote add`, then try again.'),
  }),
  noSuchRemote: ({ remote }: { remote: string }) => ({
    code: 'unshared',
    message: t('This clone has no remote named {0}.', remote),
    next: t('Add it with `git remote add`, or change "share" in .gateboard/config.yml.'),
  }),
  remoteChanged: ({ remote }: { remote: string }) => ({
    code: 'changed',
    message: t('The address of {0} has changed since it was shown.', remote),
    next: t('Run "Gateboard: Share Claims" again.'),
  }),
  remoteSlow: ({ remote, seconds }: { remote: string; seconds: number }) => ({
    code: 'unshared',
    message: t('{0} did not answer within {1} seconds.', remote, seconds),
    next: t('Check the connection with `git ls-remote {0}`.', remote),
  }),
  remoteAway: ({ remote, said }: Failure) => ({
    code: 'unshared',
    message: t('{0} could not be reached. git said: "{1}".', remote, said),
    next: t('Check the connection with `git ls-remote {0}`.', remote),
  }),
  remoteWantsSignIn: ({ remote, said }: Failure) => ({
    code: 'unshared',
    message: t('{0} wants a sign-in, for which Gateboard never asks. git said: "{1}".', remote, said),
    next: t('Make `git push {0}` work without a prompt, with a credential helper or an ssh agent.', remote),
  }),
  remoteRefuses: ({ remote, said, ref }: Failure & { ref: string }) => ({
    code: 'unshared',
    message: t('{0} refused the claims. git said: "{1}".', remote, said),
    next: t('Have its owner allow forced pushes to {0}, or name another remote as "share".', ref),
  }),
  remoteLocked: ({ remote, ref }: { remote: string; ref: string }) => ({
    code: 'unshared',
    message: t('{0} cannot lock {1}.', remote, ref),
    next: t('If that lasts, have its owner delete {0}.lock there.', ref),
  }),
  shareCutShort: ({ remote }: { remote: string }) => ({
    code: 'unshared',
    message: t('The last exchange with {0} was cut short.', remote),
    next: t('Nothing needs mending.'),
  }),
  claimsUnreadable: ({ remote, ref }: { remote: string; ref: string }) => ({
    code: 'unshared',
    message: t('{0} on {1} is not a list of claims that this Gateboard can read.', ref, remote),
    next: t('Update Gateboard. If nobody has a later one, delete the list: `git push {0} :{1}`.', remote, ref),
  }),
  claimsContended: ({ remote }: { remote: string }) => ({
    code: 'busy',
    message: t('Other clones keep changing the claims on {0}.', remote),
    next: t('Try again in a moment.'),
  }),
  claimChanged: ({ item }: { item: string }) => ({
    code: 'changed',
    message: t('The claim on {0} has changed since it was shown.', item),
    next: t('Look at the card again.'),
  }),
  claimedElsewhere: ({ claim }: { claim: Omit<ClaimView, 'trouble'> }) => ({
    code: 'claimed',
    message: t('{0}: {1}', claim.item, describeClaim(claim)),
    next: agentOr(
      'Take another item. If that claim is stale, the person can take it over on the board.',
      t('If that claim is stale, take it over on the card.'),
    ),
  }),
} satisfies Wording;
