// How the user's git reaches one of their remotes from another repository, with nobody there to answer it.
//
// Only the settings that lead to the remote are carried over. Those that would push or fetch more stay behind: a mirror,
// refspecs, further push addresses, submodules and hooks.
import { Refusal } from '../core/refusal';
import { git, tryGit } from './run';

/** The remote's name in that other repository. */
export const CARRIED_REMOTE = 'gateboard-claims';

const WANTED = '^((remote|url|credential|http|ssh|protocol)\\.|core\\.(sshcommand|gitproxy)$|user\\.name$)';
const OF_THE_REMOTE = ['proxy', 'proxyauthmethod', 'uploadpack', 'receivepack', 'vcs'];
/** git reads the user's global values of these by itself, and a second value would add to the first. */
const LISTS = /\.(helper|extraheader)$/;

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  // An empty value also keeps git from going on to core.askPass and SSH_ASKPASS.
  GIT_ASKPASS: '',
  SSH_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
};

interface Setting {
  scope: string;
  key: string;
  value: string;
}

export interface Route {
  remote: string;
  /** git's `user.name`. */
  user?: string;
  env: Record<string, string>;
}

async function settingsIn(folder: string): Promise<Setting[]> {
  const { stdout } = await tryGit(folder, ['config', '--show-scope', '-z', '--get-regexp', WANTED]);
  const records = stdout.toString().matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g);
  return Array.from(records, ([, scope = '', key = '', value = 'true']) => ({ scope, key, value }));
}

/** An ssh of another make is left as it is. It has no terminal and no askpass, and the time limit ends it. */
function batchSsh(configured: string | undefined): Record<string, string> {
  const { GIT_SSH, GIT_SSH_COMMAND } = process.env;
  const command = GIT_SSH_COMMAND || configured || (GIT_SSH ? `'${GIT_SSH.replaceAll("'", "'\\''")}'` : 'ssh');
  const [program = ''] = /^\s*("[^"]*"|'[^']*'|\S+)/.exec(command) ?? [];
  const make = /(?:^|[\s"'/\\])(ssh|(?:tortoise)?plink)(?:\.exe)?["']?$/i.exec(program)?.[1]?.toLowerCase();
  if (!make) return {};
  // ssh takes the first value that it is given for an option.
  return {
    GIT_SSH_COMMAND: `${program} ${make === 'ssh' ? '-oBatchMode=yes' : '-batch'}${command.slice(program.length)}`,
  };
}

export async function routeTo(folder: string, remote: string): Promise<Route> {
  const settings = await settingsIn(folder);
  const valuesOf = (name: string): string[] => settings.filter(({ key }) => key === name).map(({ value }) => value);
  const [[url], [pushUrl]] = [valuesOf(`remote.${remote}.url`), valuesOf(`remote.${remote}.pushurl`)];
  if (!url) throw new Refusal({ kind: 'noSuchRemote', remote });
  const isCarried = ({ scope, key }: Setting): boolean =>
    !key.startsWith('remote.') && !(LISTS.test(key) && (scope === 'global' || scope === 'system'));
  const config = [
    ...settings.filter(isCarried).map(({ key, value }) => [key, value]),
    // A swap must read from the place to which it writes.
    [`remote.${CARRIED_REMOTE}.url`, pushUrl ?? url],
    ...(pushUrl ? [[`remote.${CARRIED_REMOTE}.pushurl`, pushUrl]] : []),
    ...OF_THE_REMOTE.flatMap((name) =>
      valuesOf(`remote.${remote}.${name}`).map((value) => [`remote.${CARRIED_REMOTE}.${name}`, value]),
    ),
    ['credential.interactive', 'false'],
  ];
  // The environment keeps tokens off the command line.
  const variables = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return {
    remote,
    user: valuesOf('user.name').at(-1),
    env: {
      ...NO_PROMPTS,
      ...batchSsh(valuesOf('core.sshcommand').at(-1)),
      ...(Object.fromEntries(variables) as Record<string, string>),
      GIT_CONFIG_COUNT: String(config.length),
      GIT_CONFIG_PARAMETERS: '',
      // A failure is told by git's own words.
      LC_ALL: 'C',
    },
  };
}

/** A token may stand where an address has its user and password. */
export function withoutCredentials(text: string): string {
  return text.replace(/(\bhttps?:\/\/)[^/\s]*@|(:\/\/)[^/\s:]*:[^/\s]*@/gi, '$1$2');
}

export async function remoteNames(folder: string): Promise<string[]> {
  return (await git(folder, ['remote'])).split('\n').filter(Boolean);
}

/** Where a push to it goes, for showing. */
export async function pushAddress(folder: string, remote: string): Promise<string> {
  return withoutCredentials(await git(folder, ['remote', 'get-url', '--push', '--', remote]));
}
