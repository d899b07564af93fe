// VS Code runs this, with no API, when it clears away the uninstalled extension.
import { removeEditorHook } from '../operations/connect/editor-hook';

removeEditorHook();
