// English: its words go into the worker's log and its receipt, which are stored.
// One chat as a worker of the queue. No API reads or ends a chat, so it is known by its calls to the board and its end.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { sentences } from '../../core/language';
import { explain } from '../../core/refusal';
import { type Launch, type Worker, WorkerLog } from '../../operations/editor-support';
import { inFreshChat, type Turn } from '../chat';
import { t } from '../language';
import { plain } from '../messages';

const CLAIM_PATIENCE_MS = 120_000;
/** The editor does not say when a chat has taken its prompt. Its first call shows that, and this long is enough too. */
const TAKEN_MS = 10_000;

function wordsOf({ errorDetails: error, metadata }: Turn): string {
  if (!error) return metadata?.toolCallRounds?.at(-1)?.response ?? '';
  const withoutStack = (error.message ?? '').replace(/\n\s+at .*/g, '');
  return error.code ? `${withoutStack} (${error.code})` : withoutStack;
}

export class ChatWorker implements Worker {
  readonly ended: Promise<string>;
  /** Settles when its turn is over, or out of sight. That may be long after `ended`. */
  readonly turn: Promise<void>;
  hasEnded = false;

  private readonly log: WorkerLog;
  private readonly firstCall = new AbortController();
  private settle: (how: string) => void = () => {};
  private patience?: NodeJS.Timeout;
  private signMs = Date.now();
  private words = '';

  constructor(
    readonly launch: Launch,
    private readonly hasClaimed: () => boolean,
  ) {
    this.log = new WorkerLog(launch.log);
    this.write(`These are the worker's calls to the board. All else is in its chat, under the Chat view's sessions.`);
    this.ended = new Promise((resolve) => (this.settle = resolve));
    this.turn = this.chat().catch((error: unknown) => {
      this.say(explain(error).message);
      this.finish('lost its chat, as when the window closes,');
    });
  }

  heard(tool: string, { text, refused }: { text: string; refused: boolean }): void {
    this.firstCall.abort();
    this.signMs = Date.now();
    this.words = refused ? text : '';
    this.write(`> ${tool}\n${text}`);
  }

  end(): void {
    this.finish('was ended');
  }

  lastSignMs(): number {
    return this.signMs;
  }

  lastWords(): string {
    return this.words;
  }

  private async chat(): Promise<void> {
    const { turn } = await inFreshChat(this.launch.for, this.launch.prompt, async (submit) => {
      if (this.hasEnded) return {};
      const submitted = Promise.resolve(submit(true));
      this.patience = setTimeout(() => this.hasClaimed() || this.finish('let two minutes pass'), CLAIM_PATIENCE_MS);
      await Promise.race([submitted, sleep(TAKEN_MS, undefined, { signal: this.firstCall.signal }).catch(() => {})]);
      return { turn: submitted };
    });
    const result = await turn;
    if (this.hasEnded) return;
    if (result?.type === 'confirmation') return this.askForPerson(result);
    this.say(result ? wordsOf(result) : 'The chat did not take the prompt. Check that Copilot is signed in.');
    this.finish(!result || result.errorDetails ? 'met an error in its chat' : 'ended its chat');
  }

  /** The editor tells nothing more of this turn. From here on, the end of its run or `workerTime` ends the worker. */
  private askForPerson({ toolId }: Turn): void {
    const waits = toolId ? `waits for you to allow ${toolId}` : 'waits for you';
    this.say(`The chat ${waits}. To let workers go on alone, set new chats to "Allow all".`);
    const { item } = this.launch;
    const message = sentences(
      toolId
        ? t('The chat of {0} waits for you to allow {1}.', item, toolId)
        : t('The chat of {0} waits for you.', item),
      t('To let workers go on alone, set new chats to "Allow all".'),
    );
    void vscode.window.showWarningMessage(plain(message));
  }

  private say(words: string): void {
    if (words) this.write((this.words = words));
  }

  private write(text: string): void {
    if (!this.hasEnded) this.log.add(Buffer.from(`${text}\n\n`));
  }

  private finish(how: string): void {
    if (this.hasEnded) return;
    this.write('The worker has ended.');
    this.hasEnded = true;
    clearTimeout(this.patience);
    this.log.close();
    this.settle(how);
  }
}
