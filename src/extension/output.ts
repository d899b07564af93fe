// The Gateboard channel in the Output view. It follows each board's log, where the hook and the CLI write too.
import fs from 'node:fs';
import * as vscode from 'vscode';
import { logFile, sendStrayLinesTo } from '../store/error-log';
import type { Place } from '../store/place';
import { orNothing } from '../core/or-nothing';

const LOOK_MS = 1000;

export class Output implements vscode.Disposable {
  readonly channel = vscode.window.createOutputChannel('Gateboard', 'log');
  /** By file, the bytes that the channel has. */
  private readonly shown = new Map<string, number>();

  constructor() {
    sendStrayLinesTo((line) => this.channel.append(line));
  }

  follow(places: readonly Place[]): void {
    for (const file of places.map(logFile).filter((one) => !this.shown.has(one))) {
      fs.watchFile(file, { interval: LOOK_MS, persistent: false }, () => this.catchUp(file));
      this.catchUp(file);
    }
  }

  dispose(): void {
    for (const file of this.shown.keys()) fs.unwatchFile(file);
    this.channel.dispose();
  }

  private catchUp(file: string): void {
    const bytes = orNothing(() => fs.readFileSync(file)) ?? Buffer.alloc(0);
    const known = this.shown.get(file) ?? 0;
    this.shown.set(file, bytes.length);
    // A shorter file is a new one.
    if (bytes.length !== known) this.channel.append(bytes.subarray(known < bytes.length ? known : 0).toString());
  }
}
