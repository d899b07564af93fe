import assert from 'node:assert/strict';
import test from 'node:test';
import * as prettier from 'prettier';
import { withEditor } from '../rig/editor';
import { until } from '../rig/until';
import { COUNT_TEST, Project, planText, scratchFolder } from '../support/project';
import { BoardPage } from './board-page';
import { attachedTo, createFile, onRun, saw, subagent, terminal } from './calls';

const option = (label: string, recommended = false) => ({
  label,
  effect: `It uses ${label}.`,
  cost: 'An hour.',
  recommended,
});
const QUESTIONS = [
  { prompt: 'Which currency are prices in?', type: 'single', options: [option('Euro', true), option('Dollar')] },
  {
    prompt: 'Where is the count shown?',
    type: 'multiple',
    options: [option('Header'), option('Checkout'), option('Receipt')],
  },
  { prompt: 'What is its label?', type: 'text' },
];

test('planning', async (t) => {
  const project = Project.create();
  const id = await project.accepted('Count the items');
  project.append(project.itemFile(id), 'A long description.\n'.repeat(400));
  const second = await project.accepted('Show a banner');
  const outside = new Project(scratchFolder());
  outside.write('private.txt', 'not for a planner');
  const plan = project.itemFile(id, 'plan.md');

  await withEditor(project.root, {}, async (editor) => {
    const { copilot } = editor;
    const board = await BoardPage.inSidebar(editor);
    const ask = onRun('hold', { questions: QUESTIONS, reason: 'The code does not say.' });

    await editor.step(t, 'the Planner reads, searches and reads a long brief, and changes nothing', async () => {
      const planning = saw(/Denied.*is planning/);
      await copilot.chatOpenedBy(() => board.menu(id, 'Plan with Agent'), id, [
        (_, request) => ['view', { path: attachedTo(request) }],
        saw(/You plan one item/),
        ['gateboard_claim', { id, for: 'plan' }],
        (replies) => ['view', { path: /Saved to: (.*)/.exec(replies.at(-1)!)![1], forceReadLargeFiles: true }],
        saw(/Ask only what the repository cannot answer[^]*Template for plan.md/),
        ['grep', { pattern: 'reduce', output_mode: 'content' }],
        saw(/prices\.reduce/),
        ['glob', { pattern: '**/*.test.js' }],
        saw(/total\.test\.js/),
        terminal('git log --oneline && sed -n 1p src/cart.js'),
        saw(/Start\nexport function total/),
        createFile(project, 'src/new.js', 'export {};\n'),
        planning,
        terminal('touch made-by-planner'),
        planning,
        onRun('hold', { questions: [{ prompt: 'Which?', options: [option('Only')] }], reason: 'Unsure.' }),
        saw(/Question 1 needs 2 to 8 options/),
        ask,
      ]);
      assert.ok(!project.exists('src/new.js') && !project.exists('made-by-planner'));
      project.edit(project.itemFile(id), /(A long description.\n)+/, '');
    });

    await editor.step(t, 'the ordinary agent and its subagent are held to the same by the guard', async () => {
      const denied = saw(/Denied.*is planning/);
      const beyondReading = [
        createFile(project, 'src/new.js', 'export {};\n'),
        terminal('npm test'),
        terminal(`cat ${outside.path('private.txt')}`),
        ['view', { path: outside.path('private.txt') }] as const,
        ['web_fetch', { url: `${editor.model.url}/models` }] as const,
        ['create_session', { relationship: 'currentSession', title: 'Banner', prompt: 'Write the banner.' }] as const,
      ].flatMap((call) => [call, denied]);
      const explorer = editor.model.play('Look for a banner.', [terminal('ls src'), saw(/cart\.js/), ...beyondReading]);
      await copilot.chat([
        ['gateboard_claim', { id: second, for: 'plan' }],
        ...beyondReading,
        subagent('Look for a banner.'),
        ask,
        terminal('npm test'),
        denied,
      ]);
      assert.deepEqual([explorer.state, project.exists('src/new.js')], ['finished', false]);
      project.refused('held', 'claim', second, '--for', 'plan');
    });

    await editor.step(t, 'a questionnaire survives a reload, on the board and in the palette', async () => {
      await board.open(id, 'Questions');
      await board.fill([{ other: 'Swiss francs' }, ['Header', 'Receipt'], 'Articles'], 'We sell in Zurich');
      await until('the draft', async () => (await project.detail(id)).holds[0]!.draft?.reason === 'We sell in Zurich');
      const begin = async () => {
        await editor.command('Gateboard: Answer Hold');
        if (project.ok('holds').holds.length > 1) await editor.pick('Show a banner');
        await editor.pick('Answer 3 questions');
      };
      await begin();
      await editor.pick('Dollar');
      await editor.pick('Checkout');
      await editor.pick('Other');
      await editor.quickInput.getByRole('button', { name: 'OK' }).click();
      await editor.answer('In your own words:', 'The footer');
      await editor.quickInput.getByText('What is its label?').waitFor();

      await editor.reload();
      await board.panel.getByRole('textbox', { name: 'Reason', exact: true }).waitFor();
      await editor.screenshot('plan questionnaire');
      await board.press('Answer and resume');
      const answers = (item: string) => until('the answer', () => project.ok('show', item).closedHolds[0]?.answers);
      assert.deepEqual(await answers(id), [
        { choices: [], text: 'Swiss francs' },
        { choices: ['Header', 'Receipt'], text: '' },
        { choices: [], text: 'Articles' },
      ]);

      await begin();
      for (const shown of ['Dollar', 'Checkout', 'In your own words:']) {
        await editor.quickInput.getByText(shown).first().waitFor();
        await editor.quickInput.locator('.quick-input-box input').press('Enter');
      }
      await editor.answer('What is its label?', 'Sale');
      await editor.answer('Why?', 'It is for tourists');
      await editor.pressInDialog('Answer and Resume');
      assert.deepEqual(await answers(second), [
        { choices: ['Dollar'], text: '' },
        { choices: ['Checkout'], text: 'The footer' },
        { choices: [], text: 'Sale' },
      ]);
    });

    await editor.step(t, 'answering offers a chat that is given the answers', async () => {
      const carryOn = () => editor.notified('Your answer is recorded', 'Carry On in Chat');
      await copilot.chatOpenedBy(carryOn, second, [
        ['gateboard_claim', { id: second, for: 'plan' }],
        saw(/The footer/),
        onRun('release', { reason: 'Later.' }),
      ]);
    });

    await editor.step(t, 'nothing is implemented before approval, or after the plan is edited', async () => {
      await copilot.chat(
        [
          ['gateboard_claim', { id, for: 'plan' }],
          onRun('report', { summary: 'Trust me.' }),
          saw(/plan-incomplete/),
          onRun('write', { document: 'plan', text: planText() }),
          onRun('write', { document: 'test-cases', text: '* [ ] Two prices count as 2\n' }),
          onRun('report', { summary: 'Count by length.' }),
          ['gateboard_claim', { id }],
          saw(/Refused \(wrong-status\)/),
        ],
        { agent: 'Gateboard Planner' },
      );
      await board.open(id, 'Approval');
      await editor.screenshot('plan approval');
      await board.press('Approve');
      await until('the approval', () => project.card(id).status === 'planned');

      const formatted = await prettier.format(project.read(plan), { parser: 'markdown' });
      assert.notEqual(formatted, project.read(plan));
      project.write(plan, formatted);
      assert.equal(project.card(id).readyFor, 'implement');
      project.edit(plan, 'Weights.', 'Weights and sizes.');
      await copilot.chat([['gateboard_claim', { id }], saw(/Refused \(changed-since-approval\)/)]);
      await board.back();
      await board.need(id).getByText('Changed since approval').waitFor();
    });

    await editor.step(t, 'Start Development opens a Worker, and a new chat carries on from the files', async () => {
      await board.open(id, 'Approval');
      const worker = await copilot.chatOpenedBy(() => board.press('Approve and start'), id, [
        ['gateboard_claim', { id }],
        saw(/step 1 of 2: Write the failing test[^]*Swiss francs/),
        createFile(project, 'test/count.test.js', COUNT_TEST),
        onRun('test'),
        onRun('write', { document: 'progress', text: 'The test is red. Next: write count.', step: 1 }),
      ]);
      assert.match(attachedTo(worker.requests[0]!), /worker\.agent\.md$/);
      await board.back();
      await board.queue.getByRole('button', { name: /^Stop/ }).first().click();
      await board.need(id).getByText('Stopped').waitFor();
      await copilot.chatOpenedBy(() => board.menu(id, 'Start Development'), id, [
        ['gateboard_claim', { id }],
        saw(/step 2 of 2: Add the count function[^]*Red is already recorded[^]*Next: write count/),
        onRun('release', { reason: 'Enough for today.' }),
      ]);
    });

    await editor.step(t, "a related item's brief holds the decision, and an unrelated one's does not", async () => {
      const briefOf = async (title: string) => {
        const { id: later } = project.ok('submit', title);
        await board.drag(later, 'accepted');
        await board.card(later, 'accepted').waitFor();
        const script = [
          ['gateboard_claim', { id: later, for: 'plan' }],
          onRun('release', { reason: 'Read.' }),
        ] as const;
        return (await copilot.chat(script, { agent: 'Gateboard Planner' })).replies[0]!;
      };
      assert.match(
        await briefOf('Format prices in their currency'),
        /Which currency[^]*Swiss francs[^]*We sell in Zurich/,
      );
      assert.doesNotMatch(await briefOf('Rotate the server logs'), /currency|francs/);
    });

    await editor.step(t, 'Quick Change makes a planned item and opens a chat on it', async () => {
      const start = async () => {
        await editor.command('Gateboard: Quick Change');
        await editor.answer('What should change?', 'Add a notice file');
        await editor.pressInDialog('Start: No Tests');
      };
      await copilot.chatOpenedBy(start, /gateboard_claim with id/, [
        (_replies, { prompt }) => [
          'gateboard_claim',
          { id: /REQ-\w+/.exec(prompt.slice(prompt.indexOf('gateboard_claim with id')))![0] },
        ],
        saw(/Add a notice file[^]*tdd: none/),
        createFile(project, 'NOTICE', 'Hello\n'),
        onRun('report', { summary: 'Added it.' }),
        saw(/reported/),
      ]);
      assert.equal(project.read('NOTICE'), 'Hello\n');
    });
  });
});
