// Runs before and after every tool call, so it loads little: each file in `lazy/` is a bundle of its own.
import { readFileSync, writeSync } from 'node:fs';
import { respond } from './respond';

// The file descriptors spare it Node's streams.
void respond(readFileSync(0, 'utf8')).then((output) => output && writeSync(1, output));
