import { setFlagsFromString } from 'node:v8';
import { runCompiled } from '../../store/compiled';

// By default V8 optimizes a grammar after a few lines, which takes longer than parsing most changes does. The flag comes
// first, since V8 takes only bytecode that was made under the same flags.
setFlagsFromString('--wasm-tiering-budget=1000000000');
void runCompiled('job-program', 'job', process.argv.slice(2));
