// Claude Code.
import os from 'node:os';
import path from 'node:path';
import { sentences, t } from '../core/language';
import { edit, fetching, harmless, lingering, reading, shell, subagent } from './adapters';
import type { ConnectableHost } from './host';
import {
  AROUND_TOOLS,
  cloneFolder,
  whatToCommit,
  hookEntries,
  PROJECT_SERVER,
  projectHookScript,
  USUAL_LAUNCHER,
  whyHooksDisabled,
  whyNotStrictJson,
} from './launching';

/**
 * A hook starts in the shell's current folder, which may be a submodule or another repository, with no alias. The
 * script has no quotes of its own, which Windows PowerShell would not pass on.
 */
const TO_PROJECT = 'IFS=; set -f; unset GIT_DIR GIT_WORK_TREE GIT_PREFIX; cd ${CLAUDE_PROJECT_DIR:-.}';
// English: it is a script.
const SHORTCUT = `if test -f ${USUAL_LAUNCHER}; then set hook claude; . ${USUAL_LAUNCHER}; fi`;
const HOOK = `git -c 'alias.gateboard-guard=!${TO_PROJECT}; ${SHORTCUT}; ${projectHookScript('claude')}' gateboard-guard`;
const howToStart = (): string =>
  t('Start `claude` in the board\'s folder, trust the folder, and allow its "gateboard" server when asked.');

export const claude: ConnectableHost = {
  id: 'claude',
  name: 'Claude Code',
  tools: {
    'Write Edit MultiEdit NotebookEdit': edit,
    // On Windows it is Git Bash.
    Bash: shell('posix'),
    PowerShell: shell('powershell'),
    Monitor: lingering(shell('posix')),
    'Read NotebookRead LS LSP': reading(),
    Glob: reading('pattern'),
    Grep: reading('glob'),
    'WebFetch WebSearch': fetching,
    'Agent Task': subagent,
    'TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet TaskOutput TaskStop AskUserQuestion ToolSearch':
      harmless,
  },
  shellVariable: 'CLAUDE_CODE_SESSION_ID',
  projectVariable: 'CLAUDE_PROJECT_DIR',
  savedForAgent: /\/projects\/[^/]+\/[^/]+\/tool-results\/|\/claude[^/]*\/.+\/tasks\/\w+\.output$/,
  userSettings: () =>
    ['settings.json', 'settings.local.json', 'plugins'].map((name) =>
      path.join(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'), name),
    ),
  projectSettings: ['.claude/settings.json', '.claude/settings.local.json'],
  mcpClient: 'claude-code',
  longestWaitSeconds: 150,

  inProject: true,
  launcherFolder: cloneFolder,
  hooksFile: ({ workDir }) => path.join(workDir, '.claude', 'settings.json'),
  files(place) {
    const allowTools = { list: ['permissions', 'allow'], value: 'mcp__gateboard' };
    const hooks = hookEntries(AROUND_TOOLS, { hooks: [{ type: 'command', command: HOOK }] });
    return [
      {
        file: path.join(place.workDir, '.mcp.json'),
        foundAbove: true,
        json: [{ key: ['mcpServers', 'gateboard'], value: PROJECT_SERVER }],
      },
      { file: this.hooksFile(place), json: [allowTools, ...hooks] },
      { file: path.join(place.workDir, '.claude', 'rules', 'gateboard.md'), instructions: true },
    ];
  },
  whyOff(place, read) {
    const file = this.hooksFile(place);
    const local = path.join(path.dirname(file), 'settings.local.json');
    return whyNotStrictJson(file, read) ?? whyHooksDisabled(file, read) ?? whyHooksDisabled(local, read);
  },
  unattended: [
    'claude',
    '--permission-mode=acceptEdits',
    '--allowedTools=Bash,PowerShell,mcp__gateboard',
    '-p',
    '{prompt}',
  ],
  whenUnseen: howToStart,
  stillToDo: () => sentences(howToStart(), whatToCommit()),
};
