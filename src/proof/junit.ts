import type { TestCase } from '../core/results';
import { belowRoot } from './project';
import { parseXml, type XmlElement } from './xml';

/** node:test gives every case this class, and nests suites instead. */
const NODE_CLASS = 'test';
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

function isLoadFailure(name: string, classname: string, failure: XmlElement): boolean {
  const message = failure.attributes.message ?? '';
  const node = classname === NODE_CLASS && SOURCE_FILE.test(name) && message === 'test failed';
  const vitest = classname === name && SOURCE_FILE.test(name);
  const jest = classname.startsWith('Test suite failed to run');
  const pytest = message === 'collection failure';
  const go = name === 'TestMain' && /\[(build|setup) failed\]/.test(failure.text);
  return node || vitest || jest || pytest || go;
}

/** As node:test does when it cannot hear the processes that it starts, one for each file. */
export function namesOnlyFiles(cases: readonly TestCase[]): boolean {
  return cases.length > 0 && cases.every(({ name }) => SOURCE_FILE.test(name) && !name.includes(' > '));
}

/** GoogleTest and CTest say so in an attribute, and not in an element. */
function didNotRun({ attributes: { status = '', result = '' } }: XmlElement): boolean {
  return /^(notrun|disabled|skipped)$/i.test(status) || /^(suppressed|skipped)$/i.test(result);
}

/** Hears what the runner said of each failure. */
export type OnFailure = (title: string, said: string) => void;

function toCase(
  element: XmlElement,
  suites: string[],
  portable: (name: string) => string,
  onFailure?: OnFailure,
): TestCase {
  const { name: title = '', classname = '' } = element.attributes;
  const owners = classname === NODE_CLASS ? suites : classname ? [classname] : suites.slice(-1);
  const parts = [...owners, title].map((part) => portable(part.trim()));
  const name = [...new Set(parts)].filter(Boolean).join(' > ');
  const skip = element.children.find(({ tag }) => tag === 'skipped');
  const failure = element.children.find(({ tag }) => tag === 'failure' || tag === 'error');
  // A failing `todo` of node:test does not fail the run.
  if (!failure || skip?.attributes.type === 'todo')
    return { name, status: skip || didNotRun(element) ? 'skipped' : 'passed' };
  onFailure?.(title, failure.text || (failure.attributes.message ?? ''));
  return { name, status: 'failed', ...(isLoadFailure(title, classname, failure) ? { loadFailure: true } : {}) };
}

/** `roots` are the spellings of this clone's location, which is kept out of the names. */
export async function parseJunit(text: string, roots: string[], onFailure?: OnFailure): Promise<TestCase[]> {
  const portable = (name: string): string => {
    if (!/[/\\]/.test(name)) return name;
    const slashed = name.replaceAll('\\', '/');
    return belowRoot(slashed, roots) ?? (SOURCE_FILE.test(name) ? slashed : name);
  };
  const collect = (parent: XmlElement, suites: string[]): TestCase[] =>
    parent.children.flatMap((child) => {
      if (child.tag === 'testcase') return [toCase(child, suites, portable, onFailure)];
      return collect(child, child.tag === 'testsuite' ? [...suites, child.attributes.name ?? ''] : suites);
    });
  const document = await parseXml(text);
  if (!document.children.some(({ tag }) => tag === 'testsuites' || tag === 'testsuite'))
    throw new Error('it is not JUnit XML');
  // jest-junit lists a file that does not load twice.
  return collect(document, []).filter(({ name, loadFailure }, at, all) => !loadFailure || all[at - 1]?.name !== name);
}
