// Small pieces that the board and the panels share.
import type { ComponentChildren, JSX } from 'preact';
import type { Card } from '../src/core/card';
import { locale, t } from '../src/core/language';
import type { Lane, Request } from '../src/core/protocol';
import { statusLabel } from '../src/core/states';
import type { RunKind } from '../src/core/states';
import { duration, withoutControls } from '../src/core/text';
import type { ItemLink } from '../src/core/views/item';
import type { ChangedFile } from '../src/core/views/review';
import { act, openItem } from './actions';
import { Icon, PlainButton } from './controls';
import type { IconLook, Tone } from './controls';
import { isReadOnly } from './state';

export const RUN_VERBS: Record<RunKind, string> = {
  plan: t('planning'),
  implement: t('working'),
  verify: t('verifying'),
};

const LANE_ICONS: Record<Lane, IconLook> = {
  'needs-you': { name: 'bell-dot', tone: 'warn' },
  submitted: { name: 'inbox', tone: 'quiet' },
  accepted: { name: 'circle-large', tone: 'info' },
  planned: { name: 'checklist', tone: 'info' },
  'in-progress': { name: 'play-circle', tone: 'agent' },
  done: { name: 'pass', tone: 'good' },
  dropped: { name: 'circle-slash', tone: 'quiet' },
};

export function LaneIcon({ lane }: { lane: Lane }): JSX.Element {
  return <Icon {...LANE_ICONS[lane]} />;
}

export function typeLabel(type: Card['type']): string {
  return type === 'bug' ? t('Bug') : t('Requirement');
}

export function TypeIcon({ type }: Pick<Card, 'type'>): JSX.Element {
  return type === 'bug' ? (
    <Icon name="bug" tone="bad" label={typeLabel(type)} />
  ) : (
    <Icon name="bookmark" tone="info" label={typeLabel(type)} />
  );
}

const NUMBERS = new Intl.NumberFormat(locale());

export function number(value: number): string {
  return NUMBERS.format(value);
}

/** How long it has been, short enough for a card. */
export function elapsed(since: string): string {
  const ms = Date.now() - Date.parse(since);
  return ms < 60_000 ? t('<1 min') : duration(ms);
}

export function clockTime(at: string): string {
  return new Date(at).toLocaleTimeString(locale(), { timeStyle: 'short' });
}

export function Ago({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString(locale())}>
      {t('{0} ago', elapsed(at))}
    </time>
  );
}

export function Byline({ by, at }: { by: string; at: string }): JSX.Element {
  return (
    <span class="quiet">
      {by} · <Ago at={at} />
    </span>
  );
}

const CALLOUT_ICONS: Partial<Record<Tone, string>> = { bad: 'error', warn: 'warning', good: 'pass' };

interface CalloutProps {
  tone: Tone;
  icon?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Callout({ tone, icon, actions, children }: CalloutProps): JSX.Element {
  return (
    <div class="callout" data-tone={tone}>
      <Icon name={icon ?? CALLOUT_ICONS[tone] ?? 'info'} tone={tone} />
      <div>
        {children}
        {actions && <div class="buttons">{actions}</div>}
      </div>
    </div>
  );
}

interface RequestButtonProps {
  request: Request;
  title?: string;
  label?: string;
  look?: 'small' | 'link';
  children: ComponentChildren;
}

/** A small button that changes something. */
export function RequestButton({ request, ...button }: RequestButtonProps): JSX.Element {
  return <PlainButton {...button} disabled={isReadOnly()} onClick={() => act(request)} />;
}

export function ItemButton({ id, title, status }: ItemLink): JSX.Element {
  if (!status) return <span>{t('{0} (no such item)', id)}</span>;
  return (
    <span class="item-link" title={`${id} · ${statusLabel(status)}`}>
      <LaneIcon lane={status} />
      <PlainButton look="link" onClick={() => openItem(id)}>
        {title || id}
      </PlainButton>
      <span class="unseen">{statusLabel(status)}</span>
    </span>
  );
}

export function Codes({ values }: { values: string[] }): JSX.Element {
  return (
    <span class="codes">
      {values.map((value) => (
        <code key={value}>{withoutControls(value)}</code>
      ))}
      {!values.length && <span class="quiet">{t('None')}</span>}
    </span>
  );
}

export function Output({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <pre class="output" tabIndex={0} role="group" aria-label={label}>
      {text}
    </pre>
  );
}

const CHANGE_ICONS: Record<ChangedFile['kind'], IconLook> = {
  added: { name: 'diff-added', tone: 'good', label: t('added') },
  changed: { name: 'diff-modified', tone: 'warn', label: t('changed') },
  renamed: { name: 'diff-renamed', tone: 'info', label: t('renamed') },
  deleted: { name: 'diff-removed', tone: 'bad', label: t('deleted') },
};

interface FileListProps {
  files: ChangedFile[];
  open?: (path: string) => unknown;
  action?: (file: ChangedFile) => ComponentChildren;
}

export function FileList({ files, open, action }: FileListProps): JSX.Element {
  return (
    <ul class="files">
      {files.map(({ path, kind, lines, from }) => (
        <li key={path}>
          <Icon {...CHANGE_ICONS[kind]} />
          {open ? (
            <PlainButton look="link" title={t('Open the diff')} onClick={() => open(path)}>
              {from ? `${from} → ${path}` : path}
            </PlainButton>
          ) : (
            <span>{path}</span>
          )}
          {lines && (
            <span class="lines quiet">
              +{lines.added} −{lines.removed}
            </span>
          )}
          <span class="action">{action?.({ path, kind, from })}</span>
        </li>
      ))}
    </ul>
  );
}
