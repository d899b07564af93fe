// The full cycle in other languages, each with the set-up that `init` proposes.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { cargo, go, pythonWithPytest } from '../rig/provision';
import { Project } from '../support/project';

const useFirst = (program: string) => (process.env.PATH = path.dirname(program) + path.delimiter + process.env.PATH);

async function cycle(project: Project, writeTest: () => void, writeCode: () => void) {
  project.edit('.gateboard/config.yml', /^proofTime:.*/m, 'proofTime: 600');
  project.commit();
  const id = await project.planned('Count the items');
  const { run } = project.ok('claim', id);
  writeTest();
  const red = project.ok('test', run, '--seconds', '300');
  assert.equal(red.outcome, 'red', JSON.stringify(red));
  writeCode();
  const green = project.ok('test', run, '--seconds', '300');
  assert.equal(green.outcome, 'green', JSON.stringify(green));
  project.ok('report', run, '--summary', 'Added count.');
  await project.move(id, 'done');
  const review = (await project.detail(id)).review!;
  assert.equal(review.verdict.text, 'Proven');
  assert.match(review.rows.find(({ row }) => row === 'mutation')!.answer, /^They noticed (\d) of \1 /);
  return review;
}

test('pytest, in a project that does not ignore its caches', async () => {
  useFirst(pythonWithPytest());
  const project = Project.create({
    'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["."]\n',
    'cart.py': 'def total(prices):\n    return sum(prices)\n',
    'tests/test_total.py': 'from cart import total\n\ndef test_total():\n    assert total([1, 2]) == 3\n',
  });
  const review = await cycle(
    project,
    () =>
      project.write(
        'tests/test_count.py',
        'from cart import count\n\ndef test_count():\n    assert count([1, 2]) == 2\n',
      ),
    () => project.append('cart.py', '\ndef count(prices):\n    return len(prices)\n'),
  );
  assert.deepEqual(review.redToGreen, ['tests.test_count > test_count']);
  assert.deepEqual(
    review.files.map((file) => file.path),
    ['cart.py', 'tests/test_count.py'],
  );
});

test('Cargo, with inline tests and a first test that does not compile', async () => {
  useFirst(cargo());
  const project = Project.create({
    'Cargo.toml': '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n',
    '.gitignore': 'target/\n',
    'src/lib.rs': 'pub fn total(prices: &[u32]) -> u32 {\n    prices.iter().sum()\n}\n',
  });
  const review = await cycle(
    project,
    () => project.append('src/lib.rs', '#[test]\nfn counts() {\n    assert_eq!(count(&[1, 2]), 2);\n}\n'),
    () => project.append('src/lib.rs', 'pub fn count(prices: &[u32]) -> usize {\n    prices.len()\n}\n'),
  );
  // The proof has run the new test on the old source, so the person need not read the files as they were at red.
  assert.deepEqual(review.filesAtRed, []);
  assert.deepEqual(review.files, [{ path: 'src/lib.rs', kind: 'changed', lines: { added: 7, removed: 0 } }]);
  assert.deepEqual(
    review.callouts.filter(({ level }) => level === 'warning'),
    [],
  );
});

test('Go', async () => {
  useFirst(go());
  const project = Project.create({ 'go.mod': 'module cart\n\ngo 1.21\n', 'cart.go': 'package cart\n' });
  const review = await cycle(
    project,
    () =>
      project.write(
        'cart_test.go',
        'package cart\n\nimport "testing"\n\nfunc TestCount(t *testing.T) {\n\tif Count([]int{1}) != 1 {\n\t\tt.Fail()\n\t}\n}\n',
      ),
    () => project.append('cart.go', '\nfunc Count(prices []int) int {\n\treturn len(prices)\n}\n'),
  );
  const { covered, total } = review.green!.coverage!;
  assert.ok(total > 0 && covered === total);
});
