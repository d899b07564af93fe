import * as vscode from 'vscode';
import type { BoardHeader } from '../core/protocol';
import { connectedHosts } from '../operations/connect/connect';
import type { Place } from '../store/place';

export function agentsOf(place: Place): BoardHeader['agents'] {
  const chat = vscode.workspace.getConfiguration('chat');
  return [
    { name: 'Copilot', guarded: chat.get('useHooks') !== false && chat.get('plugins.enabled') !== false },
    ...connectedHosts(place),
  ];
}
