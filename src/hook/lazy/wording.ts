// The hook hardly ever meets a refusal, so the build has it load their words only then.
export { wordsFor } from '../../core/wording/reasons';
