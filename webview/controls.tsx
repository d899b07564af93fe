import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { handleKey } from './bindings';
import { PushButton, TextInput } from './toolkit';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'agent' | 'quiet';

export interface IconLook {
  /** Of a codicon. */
  name: string;
  tone: Tone;
  /** What it means, where no text beside it says so. */
  label?: string;
}

/** How a fact about a card is shown: by `label` where room is short, and by `text` in full. */
export interface Look {
  icon: IconLook;
  label: string;
  text: string;
}

export function Icon({ name, tone, label }: Omit<IconLook, 'tone'> & { tone?: Tone }): JSX.Element {
  const meaning = label ? ({ role: 'img', 'aria-label': label, title: label } as const) : { 'aria-hidden': true };
  return <span class={`codicon codicon-${name}`} data-tone={tone} {...meaning} />;
}

/** A click that belongs to its button alone, and is not taken twice while the host works on it. */
function usePress(onClick: (event: MouseEvent) => unknown, disabled?: boolean): (event: MouseEvent) => Promise<void> {
  const busy = useRef(false);
  return async (event) => {
    event.stopPropagation();
    if (disabled || busy.current) return;
    busy.current = true;
    try {
      await onClick(event);
    } finally {
      busy.current = false;
    }
  };
}

interface Pressable {
  onClick: (event: MouseEvent) => unknown;
  disabled?: boolean;
  title?: string;
  children?: ComponentChildren;
}

export function Button({ onClick, disabled = false, ...button }: Pressable & { primary?: boolean }): JSX.Element {
  return <PushButton {...button} disabled={disabled} onClick={usePress(onClick, disabled)} />;
}

interface Plain extends Pressable {
  look?: 'small' | 'small primary' | 'link' | 'icon';
  label?: string;
  /** Off for the buttons of rows that the arrow keys reach. */
  tabbable?: boolean;
  expanded?: boolean;
}

/** Native, for where the toolkit's button is too large: on a card, or inside a line of text. */
export function PlainButton({ look = 'small', label, tabbable = true, expanded, ...button }: Plain): JSX.Element {
  return (
    <button
      type="button"
      class={look}
      title={button.title ?? label}
      aria-label={label}
      aria-expanded={expanded}
      tabIndex={tabbable ? 0 : -1}
      disabled={button.disabled}
      onClick={usePress(button.onClick)}
    >
      {button.children}
    </button>
  );
}

export function IconButton({ icon, ...button }: Plain & { icon: string; label: string }): JSX.Element {
  return (
    <PlainButton look="icon" {...button}>
      <Icon name={icon} />
    </PlainButton>
  );
}

interface TextBoxProps {
  label: string;
  value: string;
  onInput: (text: string) => void;
  /** Ctrl/Cmd+Enter. */
  onSubmit?: () => unknown;
  placeholder?: string;
  hideLabel?: boolean;
  rows?: number;
}

export function TextBox({ onSubmit, ...box }: TextBoxProps): JSX.Element {
  return <TextInput multiline {...box} onKeyDown={(event) => handleKey(event, { 'Mod+Enter': onSubmit })} />;
}

interface SelectProps<Value> {
  label: string;
  /** What no choice is called. */
  none: string;
  value: Value | undefined;
  options: readonly Value[];
  /** What an option is called, if not by its value. */
  word?: (value: Value) => string;
  onChange: (value: Value | undefined) => unknown;
  disabled?: boolean;
}

export function Select<Value extends string>(props: SelectProps<Value>): JSX.Element {
  const { label, none, value, options, word, onChange, disabled } = props;
  const all = value && !options.includes(value) ? [value, ...options] : options;
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      disabled={disabled}
      onChange={(event) => onChange(all[event.currentTarget.selectedIndex - 1])}
    >
      <option value="">{none}</option>
      {all.map((option) => (
        <option key={option} value={option}>
          {word?.(option) ?? option}
        </option>
      ))}
    </select>
  );
}
