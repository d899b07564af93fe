import { DEFAULT_CONFIG } from '../../src/core/documents/config';
import { createBoard } from '../../src/operations/setup';
import { Project } from '../support/project';

/** A little over the time after which the index trusts a file's stamp. */
export const SETTLING_MS = 2200;

export async function emptyBoard() {
  const project = Project.create({}, { init: false });
  await createBoard(project.root, DEFAULT_CONFIG);
  return project;
}

export function addByHand(project: Project, id: string, frontMatter: string, body = '') {
  project.write(project.itemFile(id), `---\n${frontMatter}\n---\n${body}\n`);
  return id;
}

/** A committed board of items called "Item 0" and so on, of which the first is accepted. */
export async function filled(size: number) {
  const project = await emptyBoard();
  const ids = Array.from({ length: size }, (_, at) => addByHand(project, `REQ-${10000 + at}`, `title: Item ${at}`));
  await project.move(ids[0], 'accepted');
  project.commit();
  return { project, ids };
}

/** Has a planner ask about a new item, and the person answer. */
export async function decided(project: Project, title: string, question: string, answer: string) {
  const id = await project.accepted(title);
  const { run } = project.ok('claim', id, '--for', 'plan');
  project.ok('hold', run, '--question', question, '--reason', 'It is not written down.');
  await project.answer(id, answer);
  return id;
}
