import { readOptions } from './options';
import type { Program } from './shell';

function pushingWith(commands: RegExp): Program {
  return (args, shell) => {
    const { operands, has } = readOptions(args, '-R --repo');
    const words = [...operands.slice(0, 2), ...(has('--push') ? ['--push'] : [])].join(' ');
    if (commands.test(words) && !has('-h --help')) shell.analysis.effects.pushes = true;
  };
}

/** Programs other than git that push, or that move a remote's branches and tags themselves. */
export const PUSHERS: Record<string, Program> = {
  gh: pushingWith(/^(pr (create|new|merge|update-branch)|release (create|new)|repo sync|repo \w+ --push)/),
  glab: pushingWith(/^(mr (create|new|merge|accept)|release create)/),
  hub: pushingWith(/^(push|pull-request|pr merge)/),
  gt: pushingWith(/^(submit|ss?|merge|(stack|branch) submit)( |$)/),
  jj: pushingWith(/^git push/),
};
