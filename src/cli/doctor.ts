import { diagnose, diagnosisText } from '../operations/doctor';
import type { Verb } from './verb';

export const doctor: Verb<'doctor'> = {
  name: 'doctor',
  usage: '[--no-tests]',
  summary: "Check git, the board's settings, each agent's guard and the tests, and give each cure. Exits 1 on a fault.",
  options: { 'no-tests': { type: 'boolean' } },
  takesOnlyOptions: true,
  async run({ values }) {
    const interrupted = new AbortController();
    process.once('SIGINT', () => interrupted.abort());
    const diagnosis = await diagnose(process.cwd(), { runTests: !values['no-tests'], signal: interrupted.signal });
    const failed = diagnosis.checks.some(({ level }) => level === 'fault');
    const next = failed ? 'Apply each cure, and run this again.' : 'Nothing needs mending.';
    return { text: diagnosisText(diagnosis), next, data: diagnosis, failed };
  },
};
