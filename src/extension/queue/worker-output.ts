// A channel of the Output view that follows one worker's log.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { orNothing } from '../../core/or-nothing';
import { Refusal } from '../../core/refusal';
import { withoutControls } from '../../core/text';
import { findLog } from '../../operations/editor-support';
import type { Place } from '../../store/place';
import { t } from '../language';

const LOOK_MS = 500;

let channel: vscode.OutputChannel | undefined;
let stopFollowing = (): void => {};

function textOf(file: string): string {
  const printed = stripVTControlCharacters(orNothing(() => fs.readFileSync(file, 'utf8')) ?? '');
  return `${path.basename(file)}\n\n${withoutControls(printed.replace(/\r\n?/g, '\n')) || t('It has printed nothing so far.')}`;
}

/** Only the name of `log` counts, so a page can open no other file. */
export function showWorkerOutput(place: Place, log: string): void {
  const file = findLog(place, path.basename(log));
  if (!file) throw new Refusal({ kind: 'noWorkerLog' });
  const output = (channel ??= vscode.window.createOutputChannel(t('Gateboard Worker'), 'plaintext'));
  let shown = textOf(file);
  const catchUp = (): void => {
    const text = textOf(file);
    if (text.startsWith(shown)) output.append(text.slice(shown.length));
    else output.replace(text);
    shown = text;
  };
  stopFollowing();
  fs.watchFile(file, { interval: LOOK_MS, persistent: false }, catchUp);
  stopFollowing = () => fs.unwatchFile(file, catchUp);
  output.replace(shown);
  output.show(true);
}

export function closeWorkerOutput(): void {
  stopFollowing();
  channel?.dispose();
}
