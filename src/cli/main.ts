#!/usr/bin/env node
import { TOOL_VERBS } from '../core/verbs';
import { reuseCompiled } from './compiled';

async function start(argv: string[]): Promise<void> {
  const [verb = ''] = argv;
  const keepCompiled = Object.hasOwn(TOOL_VERBS, verb) ? reuseCompiled(__dirname, verb) : undefined;
  process.exitCode = await (await import('./program')).main(argv);
  if (!process.exitCode) await keepCompiled?.();
}

void start(process.argv.slice(2));
