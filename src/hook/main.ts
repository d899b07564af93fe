import { runCompiled } from '../store/compiled';

void runCompiled('hook-program', 'hook', process.argv.slice(2));
