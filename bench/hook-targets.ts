import { CALLS, FLOORS, hookMeasure, LONGEST_ROUTE, type Route, ROUTES, TREES, USUAL_TREE } from './hook';
import type { Target } from './report';

const USUAL_BOARD = 10_000;
const BOARDS = [100, 1000, USUAL_BOARD, 100_000];

type Setting = [route: Route, files: number, items: number];

const BY_ROUTE = ROUTES.map((route): Setting => [route, USUAL_TREE, USUAL_BOARD]);
const BY_BOARD = BOARDS.filter((items) => items !== USUAL_BOARD).map((items): Setting => [
  LONGEST_ROUTE,
  USUAL_TREE,
  items,
]);
const BY_TREE = TREES.filter((files) => files !== USUAL_TREE).map((files): Setting => [LONGEST_ROUTE, files, 100]);

function over(floor: string, call: string, atMost: number, settings: Setting[]): Target[] {
  return settings.map(([route, files, items]) => ({
    name: `hook by ${route}, ${call}, ${files.toLocaleString('en')} files, ${items.toLocaleString('en')} items: over ${floor}`,
    of: [
      [hookMeasure(call, files, route), items],
      [hookMeasure(floor, files), items],
    ],
    atMost,
  }));
}

export const HOOK_WAITS: Target[] = [
  ...over(FLOORS.node, CALLS.read, 1.5, BY_ROUTE),
  ...[CALLS.reader, CALLS.apart].flatMap((call) =>
    over(FLOORS.node, call, 3.5, [...BY_ROUTE, ...BY_BOARD, ...BY_TREE]),
  ),
  ...over(FLOORS.script, CALLS.script, 1, [...BY_ROUTE, ...BY_BOARD]),
];

export const HOOK_ON_EDITS: Target[] = [CALLS.edit, CALLS.denial].flatMap((call) =>
  over(FLOORS.node, call, 2, [[LONGEST_ROUTE, USUAL_TREE, USUAL_BOARD]]),
);
