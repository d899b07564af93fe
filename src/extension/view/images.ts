import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';

const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;

function imagePaths(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return imagePaths(path.join(folder, entry.name)).map((name) => `${entry.name}/${name}`);
    return entry.isFile() && IMAGE.test(entry.name) ? [entry.name] : [];
  });
}

/** All that an item's Markdown may load. Links are left out, since the editor would follow them out of the board. */
export function imagesIn(folder: string, webview: vscode.Webview): Record<string, string> {
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return {};
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.file(path.join(folder, name))).toString();
  return Object.fromEntries(imagePaths(folder).map((name) => [name, address(name)]));
}
