import type { Config } from './documents/config';
import { digestsOf } from './documents/digest';
import type { ItemFile } from './documents/item-file';
import { isBlank } from './documents/plan';
import type { Plan } from './documents/plan';
import { splitTestCases } from './documents/test-cases';
import { canonical } from './hash';
import type { Contract, TddMode } from './log/events';

export interface ContractSources {
  file: ItemFile;
  plan: Plan;
  testCases: string;
}

/** Without a plan, nobody has judged whether a test can fail first. For a bug, one always can. */
export function defaultMode(file: ItemFile, plan: Plan, test: string): TddMode {
  if (!test) return 'none';
  return file.type === 'requirement' && isBlank(plan) ? 'auto' : 'red-green';
}

/** What approving today's files would seal. */
export function draftContract({ file, plan, testCases }: ContractSources, config: Config): Contract {
  const test = plan.test ?? config.test;
  return {
    scope: plan.scope ?? ['**'],
    test,
    tests: config.tests,
    junit: config.junit,
    coverage: config.coverage,
    knownFailures: config.knownFailures,
    tdd: plan.tdd ?? defaultMode(file, plan, test),
    dependsOn: file.dependsOn,
    // Left out while empty, so that such a contract stays one of format 1.
    ...(config.checks.length > 0 && { checks: config.checks }),
    ...(config.alwaysInScope.length > 0 && { alwaysInScope: config.alwaysInScope }),
    digests: digestsOf(file.title, file.body, plan.body, splitTestCases(testCases).approved),
  };
}

/** The parts of the contract that differ, as the person would name them. */
export function contractChanges(sealed: Contract, today: Contract): string[] {
  // An approval is compared by the digests that it has. Where the words differ too, their document is named instead.
  const sameWords = (['item', 'plan', 'testCases'] as const).every((key) => sealed.digests[key] === today.digests[key]);
  const parts = (contract: Contract): Record<string, unknown> => ({
    'the title or description': contract.digests.item,
    'the plan': contract.digests.plan,
    'the test cases': contract.digests.testCases,
    'the brackets in a code block': sameWords && sealed.digests.brackets ? contract.digests.brackets : '',
    'the scope': contract.scope,
    'the test command': contract.test,
    'the checks': contract.checks ?? [],
    'what is always in scope': contract.alwaysInScope ?? [],
    'the test files': contract.tests,
    'the result files': [contract.junit, contract.coverage],
    'the known failures': contract.knownFailures.toSorted(),
    'the tdd mode': contract.tdd,
    'the dependencies': contract.dependsOn.toSorted(),
  });
  const now = parts(today);
  return Object.entries(parts(sealed)).flatMap(([name, value]) =>
    canonical(value) === canonical(now[name]) ? [] : name,
  );
}
