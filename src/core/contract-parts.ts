// The parts of a contract and of a plan have English names, which agents are told. These are the person's.
import { t } from './language';
import { listOf } from './text';

function names(): Record<string, string> {
  return {
    'the title or description': t('the title or description'),
    'the plan': t('the plan'),
    'the test cases': t('the test cases'),
    'the brackets in a code block': t('the brackets in a code block'),
    'the scope': t('the scope'),
    'the test command': t('the test command'),
    'the checks': t('the checks'),
    'what is always in scope': t('what is always in scope'),
    'the test files': t('the test files'),
    'the result files': t('the result files'),
    'the known failures': t('the known failures'),
    'the tdd mode': t('the tdd mode'),
    'the dependencies': t('the dependencies'),
    Goal: t('Goal'),
    'Not doing': t('Not doing'),
    'Options compared': t('Options compared'),
    Decisions: t('Decisions'),
    Steps: t('Steps'),
    Acceptance: t('Acceptance'),
    scope: t('scope'),
  };
}

export function describeParts(parts: readonly string[]): string {
  const known = names();
  return listOf(
    parts.map((part) => known[part] ?? part),
    parts.length,
  );
}
