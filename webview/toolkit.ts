// The only module that knows the toolkit, which is archived and may have to be swapped.
import {
  provideVSCodeDesignSystem,
  vsCodeBadge,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeRadio,
  vsCodeRadioGroup,
  vsCodeTextArea,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h } from 'preact';
import type { ComponentChildren, JSX } from 'preact';

provideVSCodeDesignSystem().register(
  vsCodeBadge(),
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeRadio(),
  vsCodeRadioGroup(),
  vsCodeTextArea(),
  vsCodeTextField(),
);

interface Parent {
  children?: ComponentChildren;
}

function fieldOf(event: Event): HTMLInputElement {
  return event.currentTarget as HTMLInputElement;
}

export function Badge({ children }: Parent): JSX.Element {
  return h('vscode-badge', null, children);
}

interface PushButtonProps extends Parent {
  primary?: boolean;
  disabled: boolean;
  title?: string;
  onClick: (event: MouseEvent) => unknown;
}

export function PushButton({ primary, ...props }: PushButtonProps): JSX.Element {
  return h('vscode-button', { appearance: primary ? 'primary' : 'secondary', ...props });
}

interface TextInputProps {
  label: string;
  value: string;
  onInput: (text: string) => void;
  multiline?: boolean;
  hideLabel?: boolean;
  id?: string;
  placeholder?: string;
  maxlength?: number;
  rows?: number;
  onKeyDown?: (event: KeyboardEvent) => void;
  onFocusOut?: () => void;
}

/** The toolkit overwrites `aria-label` with "Text field", so the label is always content, if need be unseen. */
export function TextInput({ label, hideLabel, multiline, onInput, ...props }: TextInputProps): JSX.Element {
  const own = {
    class: hideLabel ? 'text-input unlabelled' : 'text-input',
    onInput: (event: Event) => onInput(fieldOf(event).value),
  };
  return h(multiline ? 'vscode-text-area' : 'vscode-text-field', { ...props, ...own }, label);
}

/** The toolkit's own focus selects all of a `TextInput`, which the next key would then replace. */
export function focusAtEnd(field: HTMLElement | null): void {
  field?.focus();
  const box = field?.shadowRoot?.querySelector('input');
  box?.setSelectionRange(box.value.length, box.value.length);
}

/** Puts a line of its own at the caret of a multiline `TextInput`, as if it were typed. */
export function insertLine(field: HTMLElement, line: string): void {
  const box = field.shadowRoot!.querySelector('textarea')!;
  const text = `${/[^\n]$/.test(box.value.slice(0, box.selectionStart)) ? '\n' : ''}${line}\n`;
  // Only this command leaves a step for Ctrl+Z, and it works only where the focus is.
  if (document.activeElement === field && document.execCommand('insertText', false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, 'end');
  box.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
}

// These two also report changes that the page made itself, which are dropped here.

export function Checkbox({
  checked,
  onChange,
  children,
}: Parent & { checked: boolean; onChange: (checked: boolean) => void }): JSX.Element {
  const changed = (event: Event): unknown => fieldOf(event).checked !== checked && onChange(!checked);
  return h('vscode-checkbox', { class: 'option', onChange: changed, checked }, children);
}

interface RadioGroupProps {
  labelledBy: string;
  options: ComponentChildren[];
  /** -1 for none. */
  chosen: number;
  onChange: (chosen: number) => void;
}

export function RadioGroup({ labelledBy, options, chosen, onChange }: RadioGroupProps): JSX.Element {
  const value = chosen < 0 ? undefined : String(chosen);
  const changed = (event: Event): void => {
    const picked = fieldOf(event).value;
    if (event.target === event.currentTarget && picked && picked !== value) onChange(Number(picked));
  };
  return h(
    'vscode-radio-group',
    { class: 'options', orientation: 'vertical', 'aria-labelledby': labelledBy, onChange: changed, value },
    options.map((option, at) => h('vscode-radio', { key: at, class: 'option', value: String(at) }, option)),
  );
}
