// The commands of a diff and of its threads. They write only unsent comments, which Send back shows before it seals them.
import * as vscode from 'vscode';
import { addComment, deleteComments, editComment } from '../../operations/person/comments';
import type { Boards } from '../boards';
import type { LiveBoard } from '../live-board';
import { showRefusal } from '../messages';
import type { Pages } from '../view/pages';
import { UnsentComment } from './thread-content';
import { Threads } from './threads';
import { registerVersions, type ShownVersion, versionAt } from './versions';

/** The tab of a multi-file diff does not say whose it is, but the files in it do. */
function fileInView(): vscode.Uri | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors]
    .map((editor) => editor?.document.uri)
    .find((uri) => uri && versionAt(uri)?.item);
}

function noteDiff(): void {
  void vscode.commands.executeCommand('setContext', 'gateboard.inDiff', Boolean(fileInView()));
}

/** The focus would go with the box. */
async function closeEmpty(thread: vscode.CommentThread): Promise<void> {
  if (thread.comments.length) return;
  thread.dispose();
  await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
}

export function registerReview(boards: Boards, pages: Pages): vscode.Disposable {
  noteDiff();
  const threads = new Threads(boards);

  function ownerOf(uri: unknown): { live: LiveBoard; item: string; version: ShownVersion } | undefined {
    const version = uri instanceof vscode.Uri ? versionAt(uri) : undefined;
    const live = version && boards.at(version.root);
    return live && version?.item ? { live, item: version.item, version } : undefined;
  }

  async function add(reply?: Partial<vscode.CommentReply>): Promise<void> {
    const { thread, text } = reply ?? {};
    const owner = ownerOf(thread?.uri);
    if (!owner?.version.blob || !thread?.range || !text?.trim()) return;
    const { path, side, blob } = owner.version;
    const lines = { line: thread.range.start.line + 1, endLine: thread.range.end.line + 1 };
    await addComment(owner.live.writable(), owner.item, { path, side, blob, ...lines, text });
    await Promise.all([closeEmpty(thread), threads.update(), owner.live.refresh()]);
  }

  const onUnsent =
    (change: (comment: UnsentComment, live: LiveBoard, item: string) => void) =>
    async (comment: unknown): Promise<void> => {
      if (!(comment instanceof UnsentComment)) return;
      const owner = ownerOf(comment.thread.uri);
      if (!owner) return;
      change(comment, owner.live, owner.item);
      await Promise.all([threads.update(), owner.live.refresh()]);
    };

  async function showReview(): Promise<void> {
    const owner = ownerOf(fileInView());
    if (!owner) return;
    await boards.show(owner.live);
    await pages.reveal({ type: 'reveal', id: owner.item, sheet: 'review' });
  }

  const commands: Record<string, (argument: never) => unknown> = {
    addComment: add,
    discardComment: (reply?: Partial<vscode.CommentReply>) =>
      reply?.thread && ownerOf(reply.thread.uri) && closeEmpty(reply.thread),
    commentOnFinding: (thread?: vscode.CommentThread) => thread && ownerOf(thread.uri) && threads.begin(thread),
    editComment: onUnsent((comment) => comment.showAs(vscode.CommentMode.Editing)),
    cancelCommentEdit: onUnsent((comment) => comment.showAs(vscode.CommentMode.Preview)),
    saveComment: onUnsent((comment, live, item) => {
      editComment(live.writable(), item, comment.id, comment.body);
      comment.showAs(vscode.CommentMode.Preview);
    }),
    deleteComment: onUnsent((comment, live, item) => deleteComments(live.writable(), item, [comment.id])),
    showReview,
  };
  return vscode.Disposable.from(
    threads,
    registerVersions(boards),
    vscode.window.onDidChangeVisibleTextEditors(noteDiff),
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`gateboard.${name}`, (argument: never) =>
        (async () => void (await command(argument)))().catch(showRefusal),
      ),
    ),
  );
}
