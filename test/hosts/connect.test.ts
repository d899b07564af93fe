import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { connectedHosts } from '../../src/operations/connect/guard-state';
import { jsonSetting } from '../../src/operations/connect/json-settings';
import { agentNames } from '../rig/agent-clis';
import { CART, copyPrograms, DIST, Project, scratchFolder } from '../support/project';
import { connect, connectedHome, pushIn } from './agents';

const SETTINGS = {
  '.mcp.json': '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"docs": {"command": "docs"} // ours\r\n\t}\r\n}\r\n',
  '.claude/settings.json':
    '{\n    "permissions": { "allow": ["Bash(ls)"] },\n    "hooks": {\n        "PreToolUse": [\n            {"hooks": [{"type": "command", "command": "true"}]}\n        ]\n    }\n}\n',
  '.codex/config.toml': '# Team settings\nmodel   = "large"\n\n[mcp_servers.docs]\ncommand = "docs" # ours\n',
  'AGENTS.md': '# House rules\r\n\r\nBe brief.\r\n',
};

function contents({ root }: Project) {
  const names = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => !/^\.git[\\/](?!config$)/.test(name));
  const read = (file: string) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : 'folder');
  return Object.fromEntries(names.map((name) => [name, read(path.join(root, name))]));
}

for (const [kind, files] of Object.entries({ 'no settings': {}, 'settings of its own': SETTINGS })) {
  test(`in a project with ${kind}, connecting twice is connecting once, and undo gives back every byte`, () => {
    const [project, home] = [Project.create({ ...CART, ...files }), new Project()];
    const state = () => [contents(project), contents(home)];
    const before = state();
    for (const agent of agentNames) assert.equal(connect(project, home.root, [agent]).files.length, 3);
    const connected = state();
    for (const agent of agentNames) assert.deepEqual(connect(project, home.root, [agent]).files, []);
    assert.deepEqual(state(), connected);
    for (const local of [project.root, home.root, DIST, process.execPath])
      assert.ok(!JSON.stringify(connected[0]).includes(local));
    for (const agent of [...agentNames, 'claude'])
      assert.equal(connect(project, home.root, [agent, '--undo']).status, 0);
    assert.deepEqual(state(), before);
  });
}

test('what the user had stays while connected, and what the user adds meanwhile survives undo', () => {
  const project = Project.create({ ...CART, ...SETTINGS });
  const home = connectedHome(project, 'claude', 'codex');
  assert.match(
    project.read('.mcp.json'),
    /^\ufeff.*"docs": \{"command": "docs"\}, \/\/ ours\r\n\t\t"gateboard": \{\r\n\t\t\t"command"/s,
  );
  assert.match(
    project.read('.claude/settings.json'),
    /"permissions": \{ "allow": \["Bash\(ls\)", "mcp__gateboard"\] \}/,
  );
  assert.deepEqual(Object.keys(parseToml(project.read('.codex/config.toml')).mcp_servers), ['docs', 'gateboard']);
  const words = {
    '.mcp.json': 'ours',
    '.claude/settings.json': 'true',
    '.codex/config.toml': 'large',
    'AGENTS.md': 'brief',
  };
  for (const [file, word] of Object.entries(words)) project.edit(file, word, 'changed');
  for (const agent of ['claude', 'codex']) connect(project, home, [agent, '--undo']);
  for (const [file, word] of Object.entries(words))
    assert.equal(project.read(file), SETTINGS[file].replace(word, 'changed'));
});

test('an entry goes into JSON of any layout, and comes out again', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note, }\n', '/* , */');
  const layout = fc.array(gap, { minLength: 20, maxLength: 20 });
  const shapes = [
    '{ }',
    '{ "a": 1 }',
    '{ "a": 1 , }',
    '{ "hooks": { "b": [ ] } }',
    '{ "hooks": { "Pre": [ 1 , 2 ] } , "z": 0 }',
  ];
  const { add, remove } = jsonSetting('', [{ list: ['hooks', 'Pre'], value: { run: 'gateboard-connect' } }]);
  const read = (text: string) => {
    const errors = [];
    const value = parse(text || '{}', errors, { allowTrailingComma: true });
    assert.deepEqual(errors, [], text);
    return { value, comments: text.match(/\/\/.*|\/\*.*?\*\//g) };
  };
  const holds = fc.property(fc.constantFrom(...shapes), layout, (shape, gaps) => {
    const text = shape.split(' ').reduce((joined, token, index) => joined + gaps[index] + token);
    const [before, added, removed] = [text, add(text), remove(add(text))].map(read);
    assert.deepEqual(added.value.hooks.Pre, [...(before.value.hooks?.Pre ?? []), { run: 'gateboard-connect' }]);
    assert.deepEqual(added.comments, before.comments);
    assert.deepEqual(removed, before);
  });
  fc.assert(holds, { seed: 5, numRuns: 1000 });
});

test('a file that cannot be read, or leads out of the project, is refused before anything is written', () => {
  const project = Project.create();
  const broken = [
    ['claude', '.claude/settings.json', '{\n"hooks": {,\n', /line 2/],
    ['claude', '.claude/settings.json', '{"hooks": []}', /"hooks" is not an object/],
    ['codex', '.codex/config.toml', 'model = ', /TOML/],
    ['codex', 'AGENTS.md', Buffer.from('\ufeffRules', 'utf16le'), /UTF-8/],
  ] as const;
  for (const [agent, file, content, cause] of broken) {
    project.write(file, content);
    const before = contents(project);
    const { status, error } = connect(project, scratchFolder(), [agent]);
    assert.deepEqual([status, error.code, contents(project)], [1, 'unreadable-settings', before]);
    assert.match(error.message, cause);
    fs.rmSync(project.path(file));
  }
  const outside = new Project();
  outside.write('profile', 'Mine.\n');
  fs.symlinkSync(outside.path('profile'), project.path('AGENTS.md'));
  assert.equal(connect(project, scratchFolder(), ['codex']).error.code, 'not-plain');
  assert.equal(connect(project, scratchFolder(), ['cursor']).status, 2);
});

test('a host that would skip the guard is not called guarded', () => {
  const project = Project.create();
  assert.match(connect(project, scratchFolder(), ['codex']).message, /not guarded yet\. .*trust/);
  const causes = { '{ // Ours\n}': /comments/, '{ "disableAllHooks": true }': /disableAllHooks/ };
  for (const [settings, cause] of Object.entries(causes)) {
    project.write('.claude/settings.json', settings);
    const { message, next } = connect(project, scratchFolder(), ['claude']);
    assert.match(`${message} ${next}`, cause);
    assert.equal(connectedHosts(project.board).find(({ name }) => name === 'Claude Code').state, 'off');
  }
});

test('a linked or private settings file stays linked and private', () => {
  const [project, home] = [Project.create(), new Project()];
  home.write('dotfiles/mcp.json', '{}');
  fs.chmodSync(home.path('dotfiles/mcp.json'), 0o600);
  fs.mkdirSync(home.path('.copilot'));
  fs.symlinkSync(home.path('dotfiles/mcp.json'), home.path('.copilot/mcp-config.json'));
  connect(project, home.root, ['copilot']);
  assert.match(home.read('dotfiles/mcp.json'), /"gateboard"/);
  assert.equal(fs.statSync(home.path('dotfiles/mcp.json')).mode & 0o777, 0o600);
});

test('each call is judged once, whichever hosts read a hook, and a removed Gateboard denies nothing', () => {
  const [project, home, installed] = [
    Project.create(),
    new Project(),
    new Project(path.join(scratchFolder(), "it's $here")),
  ];
  copyPrograms(installed.root);
  for (const agent of agentNames) connect(project, home.root, [agent], installed.path('dist/cli.cjs'));
  const hookIn = (owner: Project, file: string) => JSON.parse(owner.read(file)).hooks.PreToolUse[0];
  const commands = {
    copilot: hookIn(home, '.copilot/hooks/gateboard.json').bash,
    claude: hookIn(project, '.claude/settings.json').hooks[0].command,
    codex: hookIn(project, '.codex/hooks.json').hooks[0].command,
  };
  const input = pushIn(project.root);
  const denying = (variables: object) =>
    agentNames.filter((agent) => {
      const env = { PATH: process.env.PATH, HOME: home.root, ...variables };
      const { status, stdout } = spawnSync(commands[agent], {
        shell: true,
        cwd: project.path('src'),
        env,
        input,
        encoding: 'utf8',
      });
      assert.equal(status, 0);
      return stdout.includes('"deny"');
    });
  assert.deepEqual(denying({}), ['copilot', 'claude', 'codex']);
  // Only Codex reads Codex's hooks, so those never stand back.
  const [local, harness] = [{ GATEBOARD_EDITOR: '1' }, { COPILOT_PROJECT_DIR: project.root }];
  const copilots = [local, harness, { ...harness, COPILOT_CLI_BINARY_VERSION: '1' }];
  for (const variables of copilots) assert.deepEqual(denying(variables), ['copilot', 'codex']);
  assert.ok(denying({ ...local, CLAUDE_CODE_SESSION_ID: 's' }).includes('claude'));

  const claude = () => connectedHosts(project.board).find(({ name }) => name === 'Claude Code');
  assert.equal(claude().state, 'guarded');
  fs.rmSync(installed.root, { recursive: true });
  assert.deepEqual([denying({}), claude().state], [[], 'off']);
});

test('a hook that an earlier Gateboard wrote still denies, is shown as out of date, and is replaced by connect', () => {
  const project = Project.create();
  const home = connectedHome(project, 'claude');
  const current = project.read('.claude/settings.json');
  const script = 'git config alias.gateboard-connect >/dev/null || exit 0; git gateboard-connect hook claude';
  const command = `git -c "alias.gateboard-guard=!${script}" gateboard-guard`;
  project.edit('.claude/settings.json', /"git -c .*"/g, JSON.stringify(command));
  assert.match(
    spawnSync(command, { shell: true, cwd: project.root, input: pushIn(project.root) }).stdout.toString(),
    /do not push/,
  );
  assert.match(connectedHosts(project.board).find(({ id }) => id === 'claude').why, /out of date/);
  connect(project, home, ['claude']);
  assert.equal(project.read('.claude/settings.json'), current);
});
