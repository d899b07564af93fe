// An agent's host that cannot be started, connected or guarded.
import { t } from '../language';
import type { Wording } from './words';

export const AGENT_HOSTS = {
  agentNotStarted: ({ program = '', said }: { program?: string; said: string }) => ({
    code: 'no-agent',
    message: t('"{0}" could not be started ({1}).', program, said),
    next: t('Check that it is installed and on the PATH. No item has failed for it.'),
  }),
  settingsLeadOut: ({ file }: { file: string }) => ({
    code: 'not-plain',
    message: t('{0} is a link that leads out of the project.', file),
    next: t('Replace it with a real file, and try again.'),
  }),
  unreadableSettings: ({ file, said = '' }: { file: string; said?: string }) => ({
    code: 'unreadable-settings',
    message: t('{0} cannot be read: {1}. Nothing was changed.', file, said),
    next: t('Mend that file, and try again.'),
  }),
  // English: it answers an agent's claim.
  notGuarded: ({ why, cure }: { why: string; cure: string }) => ({
    code: 'not-guarded',
    message: `This chat is not guarded. ${why}`,
    next: `Change nothing. Stop, and tell the person this cure: ${cure} Or they can run "Gateboard: Allow Unguarded Agents".`,
  }),
  // English: it answers an agent's claim.
  workerUnguarded: ({ name, cure }: { name: string; cure: string }) => ({
    code: 'not-guarded',
    message: `${name} is set up to be guarded, but did not run the guard in this worker's tree.`,
    next: `Change nothing. Stop, and tell the person this cure: ${cure} Or they can use \`gateboard run --here\`.`,
  }),
  // English: it answers an agent's call.
  denied: () => ({
    code: 'denied',
    message: 'The guard denied this call.',
    next: 'Do what its denial says.',
  }),
} satisfies Wording;
