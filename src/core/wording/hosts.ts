// An agent's host that cannot be started, connected or guarded.
import type { Wording } from './words';

export const AGENT_HOSTS = {
  agentNotStarted: ({ program, said }: { program?: string; said: string }) => ({
    code: 'no-agent',
    message: `"${program}" could not be started (${said}).`,
    next: 'Check that it is installed and on the PATH. No item has failed for it.',
  }),
  settingsLeadOut: ({ file }: { file: string }) => ({
    code: 'not-plain',
    message: `${file} is a link that leads out of the project.`,
    next: 'Replace it with a real file, and try again.',
  }),
  unreadableSettings: ({ file, said }: { file: string; said?: string }) => ({
    code: 'unreadable-settings',
    message: `${file} cannot be read: ${said}. Nothing was changed.`,
    next: 'Mend that file, and try again.',
  }),
  notGuarded: ({ why, cure }: { why: string; cure: string }) => ({
    code: 'not-guarded',
    message: `This chat is not guarded. ${why}`,
    next: `Change nothing. Stop, and tell the person this cure: ${cure} Or they can run "Gateboard: Allow Unguarded Agents".`,
  }),
  workerUnguarded: ({ name, cure }: { name: string; cure: string }) => ({
    code: 'not-guarded',
    message: `${name} is set up to be guarded, but did not run the guard in this worker's tree.`,
    next: `Change nothing. Stop, and tell the person this cure: ${cure} Or they can use \`gateboard run --here\`.`,
  }),
  denied: () => ({
    code: 'denied',
    message: 'The guard denied this call.',
    next: 'Do what its denial says.',
  }),
} satisfies Wording;
