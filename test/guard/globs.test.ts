import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matcher, scopeMatcher } from '../../src/core/globs';

const cases = [
  [['**'], ['a', '.env', 'a/.b/c'], []],
  [['.'], ['a', 'b/c'], []],
  [['src'], ['src/a.ts', 'src/.hidden/b'], ['src2/a.ts', 'lib/src/a.ts']],
  [['./src/'], ['src/a.ts'], ['a.ts']],
  [['.\\src\\**\\*.ts'], ['src/a.ts', 'src/b/c.ts'], ['src/a.js']],
  [['src/*'], ['src/a.ts'], ['src/b/c.ts']],
  [['packages/*/src'], ['packages/a/src/b/c.ts'], ['packages/a/test/c.ts']],
  [['src/**', '!src/vendor'], ['src/a.ts'], ['src/vendor/a.ts']],
  [['src/**', '!src/vendor', 'src/vendor/a.ts'], ['src/vendor/a.ts'], ['src/vendor/b.ts']],
  [['src/**', '!**/*.snap', 'test/**'], ['test/a.ts'], ['test/a.snap']],
  [['!src'], [], ['a.ts', 'src/a.ts']],
  [['', ' '], [], ['a.ts']],
  [['app/[id]/page.tsx'], ['app/[id]/page.tsx'], ['app/i/page.tsx']],
  [['app/(shop)/**'], ['app/(shop)/x.ts'], ['app/shop/x.ts']],
  [['app/[...slug]/*.tsx'], ['app/[...slug]/page.tsx'], ['app/s/page.tsx']],
  [['**/*.{test,spec}.[jt]s'], ['a.test.js', 'b/a.spec.ts'], ['a.ts']],
];

for (const [globs, inside, outside] of cases) {
  test(`globs ${JSON.stringify(globs)}`, () => {
    assert.deepEqual([...inside, ...outside].filter(matcher(globs)), inside);
  });
}

test('a lock file goes with the manifest beside it, unless it is excluded', () => {
  const paths = ['package-lock.json', 'web/yarn.lock', 'Cargo.lock', 'go.sum', 'constructor'];
  assert.deepEqual(paths.filter(scopeMatcher(['package.json', 'go.mod'])), ['package-lock.json', 'go.sum']);
  assert.deepEqual(paths.filter(scopeMatcher(['web/package.json', 'go.mod', '!go.sum'])), ['web/yarn.lock']);
  assert.deepEqual(paths.filter(matcher(['package.json'])), []);
});

test("a route's brackets are part of its name, and ** covers any name inside the project", () => {
  const paths = ['pages/[slug].tsx', 'pages/s.tsx', 'src/Icon\r', 'new\nline/a', '../sibling/a'];
  assert.deepEqual(paths.filter(scopeMatcher(['pages/[slug].tsx'])), ['pages/[slug].tsx']);
  assert.deepEqual(paths.filter(scopeMatcher(['**'])), paths.slice(0, -1));
});
