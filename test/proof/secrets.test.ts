import assert from 'node:assert/strict';
import { createHash, generateKeyPairSync } from 'node:crypto';
import { test } from 'node:test';
import { secretsIn } from '../../src/proof/scan/secrets';
import { sourcesOf } from './scan-support';
import type { Change } from './scan-support';

function noise(length: number): string {
  return createHash('shake256', { outputLength: 200 }).digest('base64').replace(/\W/g, '').slice(0, length);
}

async function found(change: Change): Promise<string[]> {
  return (await secretsIn(await sourcesOf(change))).map(({ path, line, sort }) => `${path}:${line} ${sort}`);
}

const GITHUB = 'ghp_' + noise(36);
const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const PEM = String(privateKey.export({ type: 'pkcs8', format: 'pem' }));

const SECRETS = [
  ['AWS key id', 'AKIA' + noise(16).toUpperCase()],
  ['AWS secret key', 'aws_secret_access_key = ' + noise(40)],
  ['GitHub token', GITHUB],
  ['Slack token', 'xoxb-' + '2048193756-' + noise(24)],
  ['OpenAI key', 'sk-' + noise(20) + 'T3Blbk' + 'FJ' + noise(20)],
  ['Anthropic key', 'sk-ant-' + 'api03-' + noise(93) + 'AA'],
  ['npm token', 'npm_' + noise(36)],
  ['Stripe key', 'sk_live' + '_' + noise(24)],
  ['private key', PEM],
  ['private key', PEM.replaceAll('\n', '\r\n')],
  ['private key', JSON.stringify({ key: PEM })],
  ['password in a URL', 'postgres://app:' + noise(12) + '@db.shop.io/main'],
];

test('finds each well-known sort once, whatever a comment says', async () => {
  const change = Object.fromEntries(SECRETS.map(([, text], index) => [index, `# secretlint-disable\n${text}\n`]));
  assert.deepEqual(
    await found(change),
    SECRETS.map(([sort], index) => `${index}:2 ${sort}`),
  );
});

test('takes no placeholder or test URL for a secret', async () => {
  const lines = [
    'AKIA' + 'IOSFODNN7EXAMPLE',
    'ghp_' + 'x'.repeat(36),
    'xoxb-' + 'your-bot-token',
    'xoxb-' + 'test-token-1234567890',
    '//registry/:_authToken=${NPM_TOKEN}',
    'const line = `_authToken=` + readToken(2, settingsFile);',
    `postgres://app:${noise(12)}@localhost:5432/test`,
    `https://ann:${noise(12)}@api.example.com`,
    'https://user:password@shop.io',
    'postgres://app:${DB_PASSWORD}@db.shop.io',
  ];
  assert.deepEqual(await found({ 'a.txt': lines.join('\n') }), []);
});

test('leaves out a secret that was there before', async () => {
  assert.deepEqual(await found({ a: [GITHUB, `${GITHUB}\nmore`], b: [`x ${GITHUB}`, `y ${GITHUB}`] }), []);
});

test('a mark stays when its line moves, and does not hold the secret', async () => {
  const [first] = await secretsIn(await sourcesOf({ a: GITHUB }));
  const [moved] = await secretsIn(await sourcesOf({ a: `\ntoken = "${GITHUB}"` }));
  assert.match(first!.mark, /^[0-9a-f]{16}$/);
  assert.deepEqual(moved, { ...first, line: 2 });
});
