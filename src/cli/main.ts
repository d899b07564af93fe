#!/usr/bin/env node
import { isToolVerb } from '../core/verbs';
import { runCompiled } from '../store/compiled';

const argv = process.argv.slice(2);
const [verb = ''] = argv;

if (argv.join() === 'hook') void runCompiled('hook-program', 'hook', []);
else void runCompiled('cli-program', isToolVerb(verb) ? verb : undefined, argv);
