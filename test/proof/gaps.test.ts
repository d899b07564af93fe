// Runs that look better, or worse, than they are.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { DEFAULT_CONFIG } from '../../src/core/documents/config';
import { judgeTests } from '../../src/core/evidence';
import { runSuite } from '../../src/proof/evidence';
import { pythonWithPytest } from '../rig/provision';
import { folder, repository } from '../support/repository';

const posix = { skip: process.platform === 'win32' };

async function judged(command: string, files = {}, { timeLimitSeconds = 60, ...settings } = {}) {
  const contract = { ...DEFAULT_CONFIG, tdd: 'red-green', test: command, ...settings };
  const how = {
    cwd: repository({ 'README.md': '', ...files }).workDir,
    outputFile: join(folder(), 'output'),
    timeLimitSeconds,
  };
  const suite = await runSuite(contract, how);
  const { outcome, why = '' } = judgeTests({ ...suite, changedPaths: ['test/new.sh'], disturbedPaths: [] }, contract);
  return `${outcome} ${why}`.trim();
}

const KNOWN = { junit: ['a.xml'], knownFailures: ['old'] };
const writing = (cases: string) => `echo '<testsuite>${cases}</testsuite>' > a.xml`;
const FAILS_AS_KNOWN = {
  'test.sh': `${writing('<testcase name="old"><failure/></testcase><testcase name="fine"/>')}\nexit 1\n`,
};

test('pytest -x goes on after a known failure', async () => {
  const files = { 'test_a.py': 'def test_old(): assert 0\ndef test_new(): assert 0\n' };
  const command = `"${pythonWithPytest()}" -B -m pytest -x --junitxml=a.xml`;
  assert.equal(await judged(command, files, { ...KNOWN, knownFailures: ['test_a > test_old'] }), 'red');
});

test('a known failure excuses neither a later step nor a package that does not start', posix, async () => {
  assert.equal(await judged('sh test.sh', FAILS_AS_KNOWN, KNOWN), 'green');
  assert.match(await judged('sh test.sh && false', FAILS_AS_KNOWN, KNOWN), /^void .*later step.*: false\./);
  const unnamed = { 'run.sh': FAILS_AS_KNOWN['test.sh'] };
  assert.match(await judged('sh run.sh && false', unnamed, KNOWN), /^void .*later step/);
  assert.equal(await judged('sh build.sh && sh run.sh', { ...unnamed, 'build.sh': 'touch a.o' }, KNOWN), 'green');
  const two = { ...KNOWN, junit: ['a.xml', 'b.xml'], tdd: 'green' };
  assert.match(await judged('sh test.sh', FAILS_AS_KNOWN, two), /^void This run left no readable b\.xml/);
});

test('a run of no tests is not green', posix, async () => {
  assert.match(await judged('node --test'), /^void No test ran/);
  const notRun = writing('<testcase name="DISABLED_Adds" status="notrun"/>');
  assert.equal(await judged(notRun, {}, { junit: ['a.xml'] }), 'void No test ran and passed.');
});

test('a crash, or a call of a script that is not written yet, is red; a missing runner is not', posix, async () => {
  assert.equal(await judged('ulimit -c 0; node -e "process.abort()"'), 'red');
  assert.equal(await judged('sh test/new.sh', { 'test/new.sh': './bin/count.sh\n' }), 'red');
  assert.equal(await judged('./bin/test.sh'), 'void The test command was not found.');
});

test('a command that watches is named as the cause of the time running out', async () => {
  const files = { 'a.test.js': '' };
  assert.match(await judged('node --test --watch', files, { timeLimitSeconds: 0.2 }), /^void .* watch mode/);
});
