// The hook that guards Copilot in VS Code. Its file and its folder are Gateboard's alone, so nothing is merged.
import fs from 'node:fs';
import os from 'node:os';
import { editorHook } from '../../hosts/copilot-in-vscode';
import { writeWhole } from '../../store/files';
import { writeLauncher } from './launcher';
import { removeEmptyFolders } from './settings-files';
import { orNothing } from '../../core/or-nothing';

/** A file that is right stays untouched, since its age says which sightings count. */
export function installEditorHook(programs: string): void {
  const [file, text] = [editorHook.file(), editorHook.text()];
  writeLauncher(editorHook.folder(), programs);
  if (orNothing(() => fs.readFileSync(file, 'utf8')) !== text) writeWhole(file, text);
}

export function removeEditorHook(): void {
  for (const own of [editorHook.file(), editorHook.folder()]) fs.rmSync(own, { recursive: true, force: true });
  removeEmptyFolders(editorHook.file(), os.homedir());
}
