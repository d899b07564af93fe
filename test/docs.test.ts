import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import manifest from '../package.json' with { type: 'json' };
import { generatedFiles, root } from '../scripts/generated';
import { worded } from '../scripts/manifest-words';
import { allVerbs } from '../src/cli/verbs';
import { splitFrontMatter } from '../src/core/documents/front-matter';
import { acceptanceOf, emptyParts, readPlan } from '../src/core/documents/plan';
import { TOOLS } from '../src/operations/agent/tools';
import { toolName } from '../src/operations/tool-input';
import { WORKER_AGENTS } from '../src/runs/dispatch';

const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
const markdownIn = (folder: string) =>
  fs.readdirSync(path.join(root, folder)).flatMap((name) => (name.endsWith('.md') ? `${folder}/${name}` : []));
const names = TOOLS.map(toolName);
const manual = ['README.md', ...markdownIn('docs')];
const withoutCode = (text: string) => text.replace(/^ *```[^]*?^ *```/gm, '');

test('the manifest, the schema and the reference are true to the code', async () => {
  for (const [file, text] of Object.entries(await generatedFiles()))
    assert.equal(read(file), text, `${file} is out of date: npm run generate`);
});

test('the docs name only tools, verbs and commands that exist', () => {
  const titles = worded(manifest).contributes.commands.map(({ title }) => title);
  for (const file of [...manual, ...markdownIn('media/walkthrough')]) {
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
  }
});

test('every link leads to a file and a heading that exist, and the README lists every page', () => {
  const anchorsOf = (file: string) =>
    [...withoutCode(read(file)).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const file of [...manual, 'CHANGELOG.md', ...markdownIn('media/walkthrough')]) {
    for (const [link, page, anchor] of read(file).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = page ? path.join(path.dirname(file), page) : file;
      assert.ok(fs.existsSync(path.join(root, target)), `${file}: ${link}`);
      if (anchor) assert.ok(anchorsOf(target).includes(anchor), `${file}: ${link}`);
    }
  }
  for (const page of markdownIn('docs')) assert.ok(read('README.md').includes(`](${page})`), page);
});

test('every source file that the manual names exists', () => {
  for (const file of ['docs/code-map.md', 'docs/guard.md', 'docs/agents.md'])
    for (const [, named] of read(file).matchAll(/`((?:src|test|webview|media|scripts|l10n)\/[\w./-]*)`/g))
      assert.ok(fs.existsSync(path.join(root, named!)), `${file}: ${named}`);
});

test('every button that the manual names in bold is in the interface', () => {
  const sources = ['src', 'webview'].flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
      .flatMap((name) => (/\.tsx?$/.test(name) ? read(path.join(folder, name)) : [])),
  );
  const words = [...sources, read('package.nls.json')].join('\n');
  // Other bold text is a command, a sentence, or the start of a list entry or a paragraph.
  const label = /(?<!^(?:- |\d\. )?)\*\*(?!Gateboard:)([A-Z][^*.]*)\*\*/gm;
  const missing = manual.flatMap((file) =>
    [...read(file).matchAll(label)].flatMap(([, name]) =>
      words.includes(name!.replace(/\s+/g, ' ')) ? [] : `${file}: ${name}`,
    ),
  );
  assert.deepEqual(missing, []);
});

test("the first item's plan is whole, and its report covers each criterion with a test of that page", () => {
  const page = read('docs/first-item.md');
  const plan = readPlan(/```markdown\r?\n(---[^]*?)```/.exec(page)![1]!);
  assert.deepEqual(emptyParts(plan), []);
  const covers: string[][] = JSON.parse(/--covers '(.*)'/.exec(page)![1]!);
  assert.equal(covers.length, acceptanceOf('', plan.body).length);
  for (const name of covers.flat()) assert.ok(page.includes(`test('${name}'`), name);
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
