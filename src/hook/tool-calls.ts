import type { Action, ShellCommand } from '../core/guard/action';
import { patchWrites } from '../core/guard/patches';
import type { Denial } from '../core/guard/situation';
import { editorCommandAction } from './editor-commands';
import { savedTaskCommands, taskCommands } from './editor-tasks';
import { orNothing } from './real-path';
import { type Input, list, paths, record, strings, SYSTEM_DIALECT } from './tool-input';

/** What all four hosts send before a tool runs. */
export interface ToolCall {
  tool_name: string;
  tool_input?: unknown;
  cwd: string;
}

type Adapter = (input: Input, cwd: string) => Action;

const FILE_KEYS = 'filePath file_path path notebook_path uri';
/** Hosts put the server's name in front: `mcp__gateboard__`, `mcp_gateboard_`, `gateboard-`. */
const BOARD_TOOL = /(?:^|[-_./])gateboard_(list|show|submit|claim|write|test|report|hold|release|batch)$/;

const edit: Adapter = (input, cwd) => {
  const files = [input, ...list(input.replacements).map(record)].flatMap((one) => paths(one, FILE_KEYS, cwd));
  if (files.length > 0) return { kind: 'edit', writes: files.map((path) => ({ how: 'write', path })) };
  return patch(input, cwd);
};

const patch: Adapter = (input, cwd) => ({
  kind: 'edit',
  writes: strings(input, 'input command patch').flatMap((text) => patchWrites(text, cwd)),
});

function reading(patternKeys = ''): Adapter {
  return (input, cwd) => {
    const named = paths(input, `${FILE_KEYS} filePaths paths repositoryPath`, cwd);
    // A glob can lead out of the workspace too.
    return { kind: 'read', paths: [...named, ...paths(input, patternKeys, named[0] ?? cwd)] };
  };
}

function shell(dialect: ShellCommand['dialect']): Adapter {
  return (input, cwd) => {
    const folder = paths(input, 'workdir cwd', cwd)[0] ?? cwd;
    const texts = strings(input, 'command cmd input chars').map((text) => text.replaceAll('{enter}', '\n'));
    return { kind: 'shell', commands: texts.map((text) => ({ text, cwd: folder, dialect })) };
  };
}

function task(commands: (input: Input, folder: string) => ShellCommand[]): Adapter {
  return (input, cwd) => ({ kind: 'shell', commands: commands(input, paths(input, 'workspaceFolder', cwd)[0] ?? cwd) });
}

/** Tools of VS Code, Copilot CLI, Claude Code and Codex. No name means one thing in one host and another in the next. */
const TOOLS: [names: string, adapter: Adapter][] = [
  [
    `create_file replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_notebook_file
     vscode_renameSymbol Write Edit MultiEdit NotebookEdit create edit`,
    edit,
  ],
  ['apply_patch', patch],
  ['str_replace_editor', (input, cwd) => (input.command === 'view' ? reading() : edit)(input, cwd)],
  [
    'create_directory',
    (input, cwd) => ({
      kind: 'edit',
      writes: paths(input, 'dirPath', cwd).map((path) => ({ how: 'make-folder', path })),
    }),
  ],
  ['run_in_terminal send_to_terminal exec_command shell_command write_stdin', shell(SYSTEM_DIALECT)],
  ['Bash bash write_bash Monitor', shell('posix')],
  ['PowerShell powershell write_powershell', shell('powershell')],
  ['create_and_run_task', task((input, folder) => taskCommands(record(input.task), folder))],
  ['run_task', task((input, folder) => savedTaskCommands(String(input.id), folder))],
  // These run code that the guard cannot read.
  ['run_notebook_cell runTests', () => ({ kind: 'shell', commands: [] })],
  ['run_vscode_command', (input, cwd) => editorCommandAction(String(input.commandId), list(input.args), cwd)],
  [
    'fetch_webpage github_repo github_text_search open_browser_page WebFetch WebSearch web_fetch web_search',
    () => ({ kind: 'fetch' }),
  ],
  [
    'runSubagent search_subagent explore_subagent execution_subagent Agent Task task spawn_agent',
    () => ({ kind: 'subagent' }),
  ],
  ['file_search', reading('query')],
  ['grep_search', reading('includePattern')],
  ['Glob glob', reading('pattern')],
  ['Grep grep rg', reading('glob')],
  [
    `read_file list_dir view_image semantic_search search_workspace_symbols vscode_listCodeUsages get_errors test_search
     get_changed_files read_project_structure copilot_getNotebookSummary read_notebook_cell_output testFailure
     Read NotebookRead LS LSP view`,
    reading(),
  ],
  [
    `manage_todo_list vscode_askQuestions tool_search get_terminal_output read_bash read_powershell TodoWrite TodoRead
     TaskCreate TaskUpdate TaskList TaskGet AskUserQuestion ToolSearch update_todo update_plan report_intent ask_user
     request_user_input task_complete`,
    () => ({ kind: 'read', paths: [] }),
  ],
];

/** Copilot CLI passes some inputs as JSON text, and a patch as it is. */
export function inputOf(raw: unknown): Input {
  return record(typeof raw === 'string' ? (orNothing(() => JSON.parse(raw)) ?? { input: raw }) : raw);
}

export function actionOf({ tool_name: tool, tool_input: raw, cwd }: ToolCall): Action {
  const input = inputOf(raw);
  const verb = BOARD_TOOL.exec(tool)?.[1];
  if (verb) return { kind: 'board', verb, input };
  const adapter = TOOLS.find(([names]) => names.split(/\s+/).includes(tool))?.[1];
  return adapter ? adapter(input, cwd) : { kind: 'other', tool };
}

/** What to print, with exit code 0, to stop a tool. Codex ignores an answer that has any other key. */
export function denyOutput({ why, next }: Denial): string {
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: `Gateboard: ${why} ${next}`,
    },
  });
}

/** What to print to tell the agent something, and leave the call to the host's own rules. */
export function noticeOutput(hookEventName: string, notices: readonly string[]): string {
  if (notices.length === 0) return '';
  return JSON.stringify({
    hookSpecificOutput: { hookEventName, additionalContext: `Gateboard: ${notices.join(' ')}` },
  });
}
