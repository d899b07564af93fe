import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PRIORITIES } from '../../src/core/priorities';
import type { Filter } from '../../src/core/protocol';
import { STATUSES } from '../../src/core/states';
import { command, openFlow } from '../actions';
import { handleKey } from '../bindings';
import { Button, IconButton, PlainButton, Select } from '../controls';
import { isReadOnly, layout, state, update } from '../state';
import { TextInput } from '../toolkit';
import { openMenu } from './card-menu';
import { focusRow } from './focus';

export function isFiltered(): boolean {
  return Object.values(state.filter).some(Boolean);
}

function filterBy(change: Filter): void {
  update({ filter: { ...state.filter, ...change } });
}

function focusFirstMatch(): void {
  const lane = STATUSES.find((status) => state.lanes?.[status].ids.length);
  if (lane) focusRow(lane, 0);
}

function openMore(event: MouseEvent): void {
  const capture = [
    { label: 'New Requirement…', run: () => command('newRequirement') },
    { label: 'New Bug…', run: () => command('newBug') },
    { label: 'Quick Change…', run: () => command('quickChange') },
  ];
  const setUp = [
    { label: 'Import…', run: () => command('import') },
    { label: 'Connect an Agent…', run: () => command('connect') },
  ];
  openMenu('Board', event.target as Element, [
    isReadOnly() || layout === 'tab' ? [] : capture,
    [
      ...(layout === 'tab' ? [] : [{ label: 'Open Board', run: () => command('openBoard') }]),
      { label: 'Flow', run: openFlow },
    ],
    [...(isReadOnly() ? [] : setUp), { label: 'Open config.yml', run: () => command('openConfig') }],
  ]);
}

function Filters(): JSX.Element {
  const { filter, header } = state;
  return (
    <div class="filters">
      <Select
        label="Filter by type"
        none="Any type"
        value={filter.type}
        options={['requirement', 'bug']}
        onChange={(type) => filterBy({ type })}
      />
      <Select
        label="Filter by priority"
        none="Any priority"
        value={filter.priority}
        options={PRIORITIES}
        onChange={(priority) => filterBy({ priority })}
      />
      <Select
        label="Filter by label"
        none="Any label"
        value={filter.label}
        options={header?.labels ?? []}
        onChange={(label) => filterBy({ label })}
      />
      <Select
        label="Filter by status"
        none="Any status"
        value={filter.status}
        options={STATUSES}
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
          label="Search the board"
          placeholder="Search"
          maxlength={1000}
          value={query}
          onInput={(text) => filterBy({ query: text || undefined })}
          onKeyDown={(event) => handleKey(event, keys)}
        />
        {isFiltered() && (
          <IconButton icon="clear-all" label="Clear search and filters" onClick={() => update({ filter: {} })} />
        )}
        <IconButton
          icon={chosen ? 'filter-filled' : 'filter'}
          label="Filters"
          expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        />
      </div>
      {expanded && <Filters />}
      {layout === 'tab' && (
        <div class="buttons capture">
          <PlainButton look="link" onClick={openFlow}>
            Flow
          </PlainButton>
          <Button disabled={isReadOnly()} onClick={() => command('quickChange')}>
            Quick Change
          </Button>
          <Button disabled={isReadOnly()} onClick={() => command('newBug')}>
            New Bug
          </Button>
          <Button primary disabled={isReadOnly()} onClick={() => command('newRequirement')}>
            New Requirement
          </Button>
        </div>
      )}
      <IconButton icon="ellipsis" label="More actions" onClick={openMore} />
    </div>
  );
}
