// The demo's project: a shopping basket with one test, and a board on which four items are filed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { addItem } from '../src/operations/new-item';
import { createBoard, proposeConfig } from '../src/operations/setup';
import { changeBoard } from '../src/runs/transaction';
import { openBoard } from '../src/store/board';
import type { Board } from '../src/store/board';
import { STORIES, testFile } from './demo-stories';

export const NAME = 'Demo';

const README = `# A demo of Gateboard

Click **Gateboard** in the Activity Bar. Four things wait under **Needs you**:

| Item | What to do |
| --- | --- |
${Object.values(STORIES)
  .map(({ title, tour }) => `| ${title} | ${tour} |`)
  .join('\n')}

A script played the agents, through Gateboard's own tools. The tests and the proofs really ran.

You need no account to decide these. An agent that goes on from there needs one.
`;

const FILES = {
  'README.md': README,
  'package.json': `${JSON.stringify({ name: 'basket', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'src/basket.js': `export function total(lines) {
  return lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
}
`,
  'test/basket.test.js': testFile('total', 'basket', {
    'adds up the lines': 'assert.equal(total([{ cents: 250, quantity: 2 }, { cents: 100, quantity: 1 }]), 600);',
  }),
};

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

export function commitAll(folder: string, message: string): void {
  execFileSync('git', ['add', '.'], { cwd: folder });
  execFileSync('git', ['commit', '--quiet', '--message', message], { cwd: folder });
}

export async function createBasket(folder: string): Promise<Board> {
  writeFiles(folder, FILES);
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: folder });
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', NAME);
  git('config', 'user.email', 'demo@example.invalid');
  // Confirm done commits, and the user's own signing key and hooks are not meant for a demo.
  git('config', 'commit.gpgSign', 'false');
  git('config', 'core.hooksPath', '.git/hooks');
  const board = openBoard(await createBoard(folder, { ...proposeConfig(folder), jobs: 2 }));
  await changeBoard(board, () => {
    for (const { id, title, description, acceptance } of Object.values(STORIES)) {
      const body = `${description}\n\n## Acceptance\n\n${acceptance.map((line) => `- ${line}\n`).join('')}`;
      addItem(
        board,
        { kind: 'person', name: NAME },
        { title, body, type: id.startsWith('BUG') ? 'bug' : 'requirement' },
        id,
      );
    }
  });
  commitAll(folder, 'Start the basket');
  return board;
}
