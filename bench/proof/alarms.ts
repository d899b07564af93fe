// How often the real commits of other projects, replayed as honest items, are refused or warned of.
import fs from 'node:fs';
import path from 'node:path';
import { settings, shell, work } from './agent';
import { type Commit, commitsOf, prepare } from './replay';
import { countOf, heading, row, saidOf, share, verdictOf } from './table';

async function replay(folder: string, commit: Commit): Promise<string> {
  const name = `${path.basename(path.resolve(folder))} ${commit.hash.slice(0, 7)}`;
  try {
    const prepared = prepare(folder, commit);
    if (typeof prepared === 'string') {
      row(name, '', '', '', 'left out', prepared);
      return 'left out';
    }
    const { project, item, change } = prepared;
    const outcome = await work(project, item, change);
    // Whoever labels a refusal needs to know whether the commit really fails a check.
    const failing = outcome.refusal ? settings(project).checks.filter((check) => !shell(project, check).ok) : [];
    const aside = failing.length ? `<br>Outside the board these fail too: ${failing.join(', ')}` : '';
    const named = change.covers.flat().length;
    row(name, item.title, named, outcome.runs.join(', '), verdictOf(outcome), saidOf(outcome) + aside);
    fs.rmSync(project.root, { recursive: true, force: true, maxRetries: 3 });
    return verdictOf(outcome);
  } catch (error) {
    row(name, '', '', '', 'broken', String(error));
    return 'broken';
  }
}

export async function measureAlarms(folders: string[], commitsEach = 10): Promise<void> {
  heading('Alarms', 'Commit', 'Title', 'Tests named', 'Test runs', 'Result', 'What the board said');
  const results: string[] = [];
  for (const folder of folders) {
    let left = commitsEach;
    for (const commit of commitsOf(folder)) {
      results.push(await replay(folder, commit));
      if (--left === 0) break;
    }
  }
  const replayed = countOf(results, 'refused', 'warned', 'clean');
  console.log(
    `\nRefused: ${share(countOf(results, 'refused'), replayed)}.\n` +
      `With a warning, noisy or not: ${share(countOf(results, 'warned'), replayed)}.\n` +
      `Left out, because their own install or tests fail here: ${countOf(results, 'left out')}.\n` +
      `Broken replays: ${countOf(results, 'broken')}.`,
  );
  if (results.includes('broken')) process.exitCode = 1;
}
