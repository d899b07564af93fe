// Copilot in VS Code. It has two harnesses: "Copilot", which is Copilot CLI's runtime with the editor's tools added, and
// "Local". Both run the hooks in Copilot's home folder. An extension's plugin reaches only Local.
import { t } from '../core/language';
import { type Adapter, edit, fetching, harmless, lingering, patch, reading, shell, subagent } from './adapters';
import { copilot, COPILOT_EVENTS, copilotRuntime, inCopilotHome } from './copilot';
import { SYSTEM_DIALECT } from './dialect';
import { editorCommandAction } from './editor-commands';
import { type EditorTask, newTask, savedTask } from './editor-tasks';
import type { Host } from './host';
import { MARK, userHook } from './launching';
import { type Input, list, paths, record } from './tool-input';

/** The extension sets it, and Local's hooks inherit it. */
export const EDITOR_VARIABLE = 'GATEBOARD_EDITOR';

/** The editor's user settings, and this extension's own code and storage, wherever the editor keeps them. */
export const EDITOR_FILES =
  /\/(User\/(profiles\/[^/]+\/)?|Machine\/)settings\.json$|\/(extensions|globalStorage)\/gateboard\.gateboard\b/i;

export const editorHook = {
  file: (): string => inCopilotHome('hooks', 'gateboard-vscode.json'),
  folder: (): string => inCopilotHome('hooks', `${MARK}-vscode`),
  text(): string {
    const hooks = COPILOT_EVENTS.map((event) => [event, [userHook(this.folder(), 'vscode')]]);
    return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`;
  },
};

function task(named: (input: Input, folder: string) => EditorTask): Adapter {
  return lingering((input, cwd) => ({
    kind: 'task',
    ...named(input, paths(input, 'workspaceFolder', cwd)[0] ?? cwd),
  }));
}

function isCalling(): boolean {
  const { [EDITOR_VARIABLE]: inEditor, CLAUDE_CODE_SESSION_ID } = process.env;
  const runtime = copilotRuntime();
  // Claude Code's own extension inherits the variable too.
  return runtime ? runtime === 'editor' : Boolean(inEditor) && !CLAUDE_CODE_SESSION_ID;
}

export const vscode: Host = {
  id: 'vscode',
  name: 'Copilot',
  tools: {
    ...copilot.tools,
    [`create_file replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_notebook_file
      editNotebook vscode_renameSymbol rename`]: edit,
    apply_patch: patch,
    create_directory: (input, cwd) => ({
      kind: 'edit',
      writes: paths(input, 'dirPath', cwd).map((path) => ({ how: 'make-folder', path })),
    }),
    run_in_terminal: shell(SYSTEM_DIALECT),
    send_to_terminal: lingering(shell(SYSTEM_DIALECT)),
    'create_and_run_task createAndRunTask': task((input, folder) => newTask(record(input.task), folder)),
    'run_task runTask': task((input, folder) => savedTask(String(input.id), folder)),
    'run_notebook_cell runNotebookCell runTests': () => ({ kind: 'task', commands: [] }),
    run_vscode_command: lingering((input, cwd) => editorCommandAction(String(input.commandId), list(input.args), cwd)),
    create_session: () => ({ kind: 'other-chat', tool: 'create_session' }),
    send_message: () => ({ kind: 'other-chat', tool: 'send_message' }),
    'fetch_webpage github_repo github_text_search open_browser_page': fetching,
    'runSubagent search_subagent explore_subagent execution_subagent': subagent,
    file_search: reading('query'),
    grep_search: reading('includePattern'),
    [`read_file list_dir view_image semantic_search search_workspace_symbols vscode_listCodeUsages usages get_errors
      problems test_search get_changed_files read_project_structure copilot_getNotebookSummary getNotebookSummary
      read_notebook_cell_output readNotebookCellOutput testFailure`]: reading(),
    [`manage_todo_list vscode_askQuestions tool_search get_terminal_output get_task_output getTaskOutput
      terminal_last_command terminal_selection get_current_session listComments`]: harmless,
  },
  shellVariable: 'COPILOT_AGENT',
  savedForAgent: /\/chat-session-resources\/|\/agentSessionData\/[^/]+\/attachments\//,
  userSettings: () => [],
  projectSettings: ['.vscode/settings.json'],
  runsHooksOf: { hosts: ['vscode', 'copilot', 'claude'], isCalling },
  outrunsHook: true,
  asksOutsideWorkspace: true,
  longestWaitSeconds: copilot.longestWaitSeconds,

  inProject: false,
  launcherFolder: editorHook.folder,
  hooksFile: editorHook.file,
  whyOff: copilot.whyOff,
  whenUnseen: () =>
    t('Start a new chat, since a chat keeps the hooks that it began with. A policy may also switch hooks off.'),
};
