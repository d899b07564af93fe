// A project whose items are all alike, and whose test command costs next to nothing: it copies a JUnit file.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Project, scratchFolder } from '../test/support/project';

export interface Shape {
  /** The files that an item changes. One in six is a test file. */
  changed: number;
  /** The tests of the suite. One in ten is the item's own, and fails without its source. */
  tests: number;
}

const sourceOf = (item: number): string =>
  `export function count(prices) {\n  if (prices.length > ${item + 9}) return 0;\n  return prices.length + ${item};\n}\n`;
const testOf = (item: number, file: number): string =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { count } from '../../src/part-0/count-${file}.js';\n\n` +
  `test('counts prices in file ${file}', () => {\n  assert.equal(count([1, 2]), ${item + 2});\n});\n`;

function junitOf({ tests }: Shape, testFiles: number, own: string): string {
  const cases = Array.from({ length: tests }, (_, number) => {
    const isOwn = number < tests / 10;
    const suite = isOwn ? `case ${Math.floor(number / testFiles)}` : `module ${Math.floor(number / 25)}`;
    const name = isOwn ? `counts prices in file ${number % testFiles}` : `keeps rule ${number} of the cart`;
    return `  <testcase classname="${suite}" name="${name}" time="0.001">${isOwn ? own : ''}</testcase>\n`;
  });
  return `<?xml version="1.0"?>\n<testsuites><testsuite name="all">\n${cases.join('')}</testsuite></testsuites>\n`;
}

export class ItemProject {
  readonly project: Project;
  /** Outside the project, so that every tree's test command finds it. */
  private readonly notes = scratchFolder();
  private readonly testFiles: number;
  private item = 0;

  constructor(private readonly shape: Shape) {
    const { notes } = this;
    this.testFiles = Math.ceil(shape.changed / 6);
    const failure = '<failure message="Expected values to be equal">at count.test.js:6</failure>';
    fs.writeFileSync(path.join(notes, 'passing.xml'), junitOf(shape, this.testFiles, ''));
    fs.writeFileSync(path.join(notes, 'failing.xml'), junitOf(shape, this.testFiles, failure));
    // The tests pass where they and the source are of the same item, which no mutant is.
    const script = `echo >> '${notes}/runs'
sum=$(cat src/*/*.js test/part-0/count-0.test.js | cksum)
if grep -qx "$sum" '${notes}/sums'; then cp '${notes}/passing.xml' results.xml; exit 0; fi
cp '${notes}/failing.xml' results.xml; exit 1
`;
    const files = { '.gitignore': 'results.xml\n', 'test.sh': script, ...this.sources(), ...this.tests() };
    this.project = Project.create(files, { init: ['--test', 'sh test.sh'], mutants: true });
    this.project.edit('.gateboard/config.yml', /^junit:.*/m, 'junit: [results.xml]');
    this.notePassing();
    this.project.commit('Read the results');
  }

  /** How often the test command has run. */
  get runs(): number {
    return fs.statSync(path.join(this.notes, 'runs'), { throwIfNoEntry: false })?.size ?? 0;
  }

  nextItem(): Promise<string> {
    return this.project.planned(`Count ${++this.item} more`, 'tdd: red-green\nscope: [src/**, test/**]');
  }

  writeTests(): void {
    for (const [file, text] of Object.entries(this.tests())) this.project.write(file, text);
  }

  writeSources(): void {
    for (const [file, text] of Object.entries(this.sources())) this.project.write(file, text);
    this.notePassing();
  }

  private notePassing(): void {
    const sum = execSync('cat src/*/*.js test/part-0/count-0.test.js | cksum', { cwd: this.project.root });
    fs.appendFileSync(path.join(this.notes, 'sums'), sum);
  }

  private sources(): Record<string, string> {
    const numbers = Array.from({ length: this.shape.changed - this.testFiles }, (_, number) => number);
    return Object.fromEntries(
      numbers.map((at) => [`src/part-${at % 50}/count-${at}.js`, `// Part ${at}.\n${sourceOf(this.item)}`]),
    );
  }

  private tests(): Record<string, string> {
    const numbers = Array.from({ length: this.testFiles }, (_, number) => number);
    return Object.fromEntries(numbers.map((at) => [`test/part-${at % 50}/count-${at}.test.js`, testOf(this.item, at)]));
  }
}
