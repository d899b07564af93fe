import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/refusal';
import { atb } from './formats/atb';
import { backlog } from './formats/backlog';
import { beads } from './formats/beads';
import type { Format } from './source';
import { entryAt } from './source-files';

export const FORMATS: readonly Format[] = [backlog, beads, atb];

/** The format's data in one of its usual places below a project. */
export function dataIn(format: Format, project: string): string | undefined {
  const root = fs.realpathSync(project);
  return [format.placeSetIn?.(root) ?? [], format.places]
    .flat()
    .filter((place) => entryAt(root, place))
    .map((place) => path.join(root, place))
    .find(format.isData);
}

export function nothingToImport({ title, places }: Format, where: string): Refusal {
  return new Refusal({ kind: 'nothingToImport', title, place: places[0], where });
}

/** `given` is the project, or the data itself. */
export function requireData(format: Format, given: string): string {
  const real = fs.existsSync(given) && fs.realpathSync(given);
  const data = real && (dataIn(format, real) ?? (format.isData(real) && real));
  if (!data) throw nothingToImport(format, given);
  return data;
}
