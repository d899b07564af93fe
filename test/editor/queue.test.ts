import assert from 'node:assert/strict';
import test from 'node:test';
import { ALLOW_ALL } from '../rig/copilot';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { Project, testFile } from '../support/project';
import { BoardPage } from './board-page';
import { addToCart, attachedTo, createFile, onRun, replaceIn, saw, subagent } from './calls';

const NAMES = ['first', 'second', 'third'];
const code = (name: string) => `export function ${name}() {\n  return 1;\n}\n`;

test('the queue and the review', async (t) => {
  const project = Project.create();
  const ids: string[] = [];
  for (const name of NAMES) {
    ids.push(
      await project.planned(
        `Add ${name}`,
        'scope: [src/**, test/**]',
        '--body',
        `Text of ${name}.\n\n## Acceptance\n\n- It gives 1`,
      ),
    );
  }
  const [first, second, third] = ids as [string, string, string];
  project.commit('Plan');

  await withEditor(project.root, { settings: Object.fromEntries([ALLOW_ALL]) }, async (editor) => {
    const { copilot, model } = editor;
    const board = await BoardPage.inSidebar(editor);
    const claim = (id: string) => ['gateboard_claim', { id }] as const;
    const red = (name: string) => [
      createFile(project, `test/${name}.test.js`, testFile(name, `${name}()`, 1)),
      onRun('test'),
      saw(/Tests: red/),
    ];
    const receipt = (replies: string[]) => replies.at(-1)!.split('\n')[0]!;
    const green = (name: string) => [
      addToCart(project, code(name)),
      onRun('test'),
      saw(/Tests: green/),
      onRun('report', { summary: `Added ${name}.` }),
      receipt,
    ];
    const worker = (id: string, script) =>
      model.play(({ prompt, tools }) => prompt.includes(id) && tools.includes('gateboard_claim'), script);
    /** Does what each reply of `gateboard_batch` says. */
    const dispatch = () => {
      let finished: string | undefined;
      return (replies: string[]) => {
        if (replies.length % 2 === 0) return ['gateboard_batch', { finished }] as const;
        const [, prompt] = /"Gateboard Worker" subagent .* prompt: (.+) When it has ended/.exec(replies.at(-1)!) ?? [];
        finished = prompt?.match(/REQ-\w+/)![0];
        return prompt ? subagent(prompt) : undefined;
      };
    };
    const runQueue = () =>
      copilot.chatOpenedBy(() => editor.command('Gateboard: Run Queue'), 'Run the queue', dispatch());

    await editor.step(t, 'a hold with a failing test in the tree does not keep the next item red', async () => {
      const workers = [
        worker(first, [claim(first), ...red('first'), ...green('first')]),
        worker(second, [
          claim(second),
          ...red('second'),
          onRun('hold', { questions: [{ prompt: 'One or two?' }], reason: 'Unclear.' }),
          receipt,
        ]),
        worker(third, [
          claim(third),
          () => assert.ok(!project.exists('test/second.test.js')),
          ...red('third'),
          ...green('third'),
        ]),
      ];
      const dispatcher = await runQueue();
      assert.deepEqual(
        ids.map((id) => project.needs(id)),
        [['review'], ['question'], ['review']],
      );
      assert.match(attachedTo(dispatcher.requests[0]!), /dispatcher\.agent\.md$/);
      assert.match(dispatcher.replies.at(-1)!, /waiting on you/);
      await editor.screenshot('queue receipts');

      for (const [index, { requests }] of workers.entries()) {
        const context = JSON.stringify(requests);
        assert.match(context, new RegExp(`Text of ${NAMES[index]}`));
        assert.ok(!context.includes('Run the queue'));
        for (const other of [0, 1, 2].filter((each) => each !== index)) {
          assert.doesNotMatch(context, new RegExp(`Text of ${NAMES[other]}|Added ${NAMES[other]}|${ids[other]}`));
        }
      }
      assert.doesNotMatch(JSON.stringify(dispatcher.requests), /Text of|export function|Tests: /);
      const sizes = dispatcher.requests
        .filter((_, index) => index % 2)
        .map((request) => JSON.stringify(request.body.messages).length);
      const growth = sizes.slice(1).map((size, index) => size - sizes[index]!);
      t.diagnostic(`the dispatcher's context grew by ${growth.join(', ')} bytes`);
      assert.ok(growth.length === 3 && growth.every((bytes) => bytes <= 2048), String(growth));
    });

    await editor.step(t, 'the held item finishes after its answer, with its earlier work back', async () => {
      await board.open(second, 'Questions');
      await board.fill(['One'], 'It is simplest');
      await board.press('Answer and resume');
      await until('the answer', () => project.card(second).status === 'planned');
      worker(second, [
        claim(second),
        saw(/It is simplest/),
        () => assert.ok(project.exists('test/second.test.js')),
        ...green('second'),
      ]);
      assert.match((await runQueue()).replies.at(-1)!, /empty/);
      assert.deepEqual(project.needs(second), ['review']);
      await editor.execute('notifications.clearAll');
    });

    await editor.step(t, "a verifier's verdict shows in the review, and moves no card", async () => {
      await copilot.chatOpenedBy(() => board.menu(first, 'Verify with Agent'), first, [
        (_, request) => assert.match(attachedTo(request), /verifier\.agent\.md$/),
        ['gateboard_claim', { id: first, for: 'verify' }],
        saw(/1\. It gives 1[^]*\+export function first/),
        (replies) => assert.doesNotMatch(replies.at(-1)!, /\+export function third/),
        onRun('report', { summary: 'It holds.', verdicts: [{ verdict: 'pass', why: 'The test asserts it.' }] }),
      ]);
      await board.open(first, 'Review');
      await board.panel.getByText('The test asserts it.').waitFor();
      assert.equal(project.card(first).status, 'in-progress');
    });

    await editor.step(t, 'review, open a diff, send back, second report, confirm and commit', async () => {
      await board.panel
        .getByRole('button', { name: /cart\.js/ })
        .first()
        .click();
      const diff = editor.page.locator('.monaco-diff-editor');
      await diff.getByText('first').first().waitFor();
      assert.doesNotMatch(await diff.innerText(), /third|second/);
      await editor.screenshot('queue review');
      await board.press('Send back with a note');
      await board.note('Say what it returns');
      await until('the send-back', () => project.card(first).status === 'planned');

      await copilot.chat([
        claim(first),
        saw(/Say what it returns/),
        replaceIn(project, 'src/cart.js', 'export function first', '// Gives one.\nexport function first'),
        onRun('test'),
        onRun('report', { summary: 'Added first, with a comment.' }),
        saw(/reported/),
      ]);
      project.write('README.md', '# Cart\n\nMy own staged edit.\n');
      project.git('add', 'README.md');
      await board.open(first, 'Review');
      await board.press('Run tests again');
      await until('the new run', async () => (await project.detail(first)).review!.recheck?.outcome === 'green');
      await board.press('Confirm done');
      await until('done', () => project.card(first).status === 'done');
      await until('the commit', async () => (await project.detail(first)).review!.commit);

      assert.equal(project.git('log', '-1', '--format=%(trailers:key=Gateboard-Item,valueonly)'), first);
      const committed = project.git('show', '--name-only', '--format=').split('\n');
      const others = committed.filter(
        (file) => !file.startsWith(`.gateboard/items/${first}/`) && !file.startsWith('.gateboard/people/'),
      );
      assert.deepEqual(others, ['src/cart.js', 'test/first.test.js']);
      assert.match(project.git('show', 'HEAD:src/cart.js'), /^\/\/ Gives one.\nexport function first[^]*total/);
      assert.doesNotMatch(project.git('show', 'HEAD:src/cart.js'), /second|third/);
      assert.equal(project.git('diff', '--cached', '--name-only'), 'README.md');
    });
  });
});
