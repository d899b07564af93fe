import { Refusal } from '../core/refusal';
import { paragraphs } from '../core/text';
import { callHere } from './verb';
import type { Verb } from './verb';

/** On standard error, which leaves the result alone: one line that counts up, or in a log a line for each 500. */
function showProgress(done: number, total: number): void {
  const line = `Importing ${done} of ${total}`;
  if (process.stderr.isTTY) process.stderr.write(`\r${done < total ? line : `${' '.repeat(line.length)}\r`}`);
  else if (done % 500 === 0) process.stderr.write(`${line}\n`);
}

export const importVerb: Verb<'import'> = {
  name: 'import',
  usage: 'backlog|beads|atb PATH',
  summary: 'Import from Backlog.md, Beads or Agent Team Board. It changes nothing there, and can be repeated.',
  options: {},
  async run({ positionals: [tool, path, extra] }) {
    const { FORMATS } = await import('../import/formats');
    const { importItems } = await import('../import/import');
    const { remarksOf, summaryOf } = await import('../import/report');
    const format = FORMATS.find((known) => known.tool === tool?.toLowerCase());
    if (!format || !path || extra !== undefined) throw new Refusal({ kind: 'importArguments' });
    const call = callHere();
    const cards = (await call.catalog()).cards();
    const report = await importItems(call.board, cards, { format, path, onProgress: showProgress });
    const { kept, unresolved } = report.dependencies;
    const written = report.created + report.updated;
    return {
      text: paragraphs(
        remarksOf(report),
        `${summaryOf(report)}\nDependencies: ${kept} kept, ${unresolved.length} unresolved.`,
      ),
      next: written
        ? 'The person confirms the proposed statuses in VS Code, under Needs you.'
        : 'Import again when the source has changed.',
      data: report,
      failed: report.skipped.length === report.read,
    };
  },
};
