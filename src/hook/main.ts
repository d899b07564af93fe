// Runs before and after every tool call, so it loads little: each file in `lazy/` is a bundle of its own.
import { readFileSync, writeSync } from 'node:fs';
import { respond } from './respond';

// The file descriptors spare it Node's streams. A launcher's last argument names the host whose settings called.
void respond(readFileSync(0, 'utf8'), process.argv.at(-1)).then((output) => output && writeSync(1, output));
