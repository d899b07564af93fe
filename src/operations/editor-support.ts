// The few things that an editor needs of git and of the runs, besides the operations and the views.
export { readVersion } from '../git/objects';
export { userName } from '../git/run';
export { WORKER_AGENTS, workerPrompt } from '../runs/dispatch';
