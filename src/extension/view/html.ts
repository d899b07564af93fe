import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

export type Layout = 'sidebar' | 'tab';

/** The policy denies by default. Images come only from `localResourceRoots` and from drafts, never from the network. */
export function pageHtml(webview: vscode.Webview, dist: vscode.Uri, layout: Layout): string {
  const nonce = randomBytes(16).toString('base64');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const own = webview.cspSource;
  // English: it is for the browser.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${own} 'unsafe-inline'; font-src ${own}; img-src ${own} data:; base-uri 'none'; form-action 'none'`;
  const { bundle } = vscode.l10n;
  const words = JSON.stringify(bundle ?? {}).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="${bundle ? vscode.env.language : 'en'}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Gateboard</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body data-layout="${layout}">
    <div id="root"></div>
    <script type="application/json" id="words">${words}</script>
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}
