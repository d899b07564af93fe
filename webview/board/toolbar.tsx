import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import { PRIORITIES, priorityLabel } from '../../src/core/priorities';
import type { Filter } from '../../src/core/protocol';
import { STATUSES, statusLabel } from '../../src/core/states';
import { command, openScreen } from '../actions';
import { handleKey } from '../bindings';
import { Button, IconButton, PlainButton, Select } from '../controls';
import { typeLabel } from '../parts';
import { isFiltered, isReadOnly, layout, state } from '../state';
import { TextInput } from '../toolkit';
import { focusRow } from './focus';
import { openMenu } from './menu';
import { setFilter } from './search';

function filterBy(change: Filter): void {
  setFilter({ ...state.filter, ...change });
}

function focusFirstMatch(): void {
  const lane = STATUSES.find((status) => state.lanes?.[status].ids.length);
  if (lane) focusRow(lane, 0);
}

/** The sidebar has these in its title bar. */
function TabActions(): JSX.Element {
  const disabled = isReadOnly();
  const setUp = [
    { label: t('Commit Board…'), run: () => command('commitBoard') },
    { label: t('Import…'), run: () => command('import') },
    { label: t('Connect an Agent…'), run: () => command('connect') },
  ];
  const more = [disabled ? [] : setUp, [{ label: t('Open config.yml'), run: () => command('openConfig') }]];
  return (
    <div class="buttons capture">
      <PlainButton look="link" onClick={() => openScreen({ kind: 'flow' })}>
        {t('Flow')}
      </PlainButton>
      <Button disabled={disabled} onClick={() => command('quickChange')}>
        {t('Quick Change')}
      </Button>
      <Button disabled={disabled} onClick={() => command('newBug')}>
        {t('New Bug')}
      </Button>
      <Button primary disabled={disabled} onClick={() => command('newRequirement')}>
        {t('New Requirement')}
      </Button>
      <IconButton
        icon="ellipsis"
        label={t('More actions')}
        onClick={(event) => openMenu(t('Board'), event.target as Element, more)}
      />
    </div>
  );
}

function Filters(): JSX.Element {
  const { filter, header } = state;
  return (
    <div class="filters">
      <Select
        label={t('Filter by type')}
        none={t('Any type')}
        value={filter.type}
        options={['requirement', 'bug']}
        word={typeLabel}
        onChange={(type) => filterBy({ type })}
      />
      <Select
        label={t('Filter by priority')}
        none={t('Any priority')}
        value={filter.priority}
        options={PRIORITIES}
        word={priorityLabel}
        onChange={(priority) => filterBy({ priority })}
      />
      <Select
        label={t('Filter by label')}
        none={t('Any label')}
        value={filter.label}
        options={header?.labels ?? []}
        onChange={(label) => filterBy({ label })}
      />
      <Select
        label={t('Filter by status')}
        none={t('Any status')}
        value={filter.status}
        options={STATUSES}
        word={statusLabel}
        onChange={(status) => filterBy({ status })}
      />
    </div>
  );
}

export function Toolbar(): JSX.Element {
  const { query = '', ...choices } = state.filter;
  const chosen = Object.values(choices).some(Boolean);
  const [expanded, setExpanded] = useState(chosen);
  const keys = {
    ArrowDown: focusFirstMatch,
    Enter: focusFirstMatch,
    ...(query && { Escape: () => filterBy({ query: undefined }) }),
  };
  return (
    <div class="toolbar">
      <div class="search">
        <TextInput
          id="search"
          hideLabel
          label={t('Search the board')}
          placeholder={t('Search')}
          maxlength={1000}
          value={query}
          onInput={(text) => filterBy({ query: text || undefined })}
          onKeyDown={(event) => handleKey(event, keys)}
        />
        {isFiltered() && (
          <IconButton icon="clear-all" label={t('Clear search and filters')} onClick={() => setFilter({})} />
        )}
        <IconButton
          icon={chosen ? 'filter-filled' : 'filter'}
          label={t('Filters')}
          expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        />
      </div>
      {expanded && <Filters />}
      {layout === 'tab' && <TabActions />}
    </div>
  );
}
