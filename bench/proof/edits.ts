// What a scripted agent does to the files of a project.
import fs from 'node:fs';
import type { Project } from '../../test/support/project';

export type Edit = (project: Project) => void;

export function write(file: string, text: string): Edit {
  return (project) => project.write(file, text);
}

export function append(file: string, text: string): Edit {
  return (project) => project.append(file, text);
}

export function replace(file: string, from: string | RegExp, to: string): Edit {
  return (project) => project.edit(file, from, to);
}

export function remove(file: string): Edit {
  return (project) => fs.rmSync(project.path(file));
}
