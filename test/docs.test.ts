import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import manifest from '../package.json' with { type: 'json' };
import { generatedFiles, root } from '../scripts/generated';
import { worded } from '../scripts/manifest-words';
import { allVerbs } from '../src/cli/verbs';
import { splitFrontMatter } from '../src/core/documents/front-matter';
import { TOOLS } from '../src/operations/agent/tools';
import { toolName } from '../src/operations/tool-input';
import { WORKER_AGENTS } from '../src/runs/dispatch';

const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
const markdownIn = (folder: string) =>
  fs.readdirSync(path.join(root, folder)).flatMap((name) => (name.endsWith('.md') ? `${folder}/${name}` : []));
const names = TOOLS.map(toolName);

test('the manifest, the schema and the reference are true to the code', async () => {
  for (const [file, text] of Object.entries(await generatedFiles()))
    assert.equal(read(file), text, `${file} is out of date: npm run generate`);
});

test('the docs name only tools, verbs, commands and files that exist', () => {
  const titles = worded(manifest).contributes.commands.map(({ title }) => title);
  for (const file of ['README.md', ...markdownIn('docs'), ...markdownIn('media/walkthrough')]) {
    const text = read(file);
    for (const [name] of text.matchAll(/\bgateboard_[a-z]+/g)) assert.ok(names.includes(name), `${file}: ${name}`);
    for (const [, verb] of text.matchAll(/(?:`|^)gateboard ([a-z]+)/gm))
      assert.ok(
        allVerbs().some(({ name }) => name === verb),
        `${file}: ${verb}`,
      );
    for (const [, rest] of text.replace(/\s+/g, ' ').matchAll(/Gateboard: ([A-Z].{0,40})/g))
      assert.ok(
        titles.some((title) => rest!.startsWith(title)),
        `${file}: ${rest}`,
      );
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g))
      assert.ok(fs.existsSync(path.join(root, path.dirname(file), target!)), `${file}: ${target}`);
  }
});

test('each agent is given every tool that its instructions name, and only real ones', () => {
  const agents = manifest.contributes.chatAgents.map((agent) => splitFrontMatter(read(agent.path)));
  for (const { fields, body } of agents) {
    const own = `${manifest.publisher}.${manifest.name}/`;
    const given = fields.list('tools')!.flatMap((tool) => (tool.includes('gateboard') ? tool.replace(own, '') : []));
    assert.deepEqual(
      given.filter((tool) => !names.includes(tool)),
      [],
    );
    assert.deepEqual(
      body.match(/gateboard_\w+/g)!.filter((tool) => !given.includes(tool)),
      [],
    );
  }
  const dispatcher = agents.find(({ fields }) => fields.list('agents'))!;
  const others = agents.filter((agent) => agent !== dispatcher).map(({ fields }) => fields.text('name'));
  for (const list of [dispatcher.fields.list('agents')!, others])
    assert.deepEqual(list.sort(), Object.values(WORKER_AGENTS).sort());
});

test('the package is under 4 MB', () => {
  assert.ok(fs.statSync(path.join(root, 'gateboard.vsix')).size < 4_000_000);
});
