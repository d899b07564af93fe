// The few things that an editor needs of git and of the runs, besides the operations and the views.
export { NESTED_REPOSITORY, readVersion } from '../git/objects';
export { userName } from '../git/run';
export { readTexts } from '../git/texts';
export { WORKER_AGENTS, workerPrompt } from '../runs/dispatch';
export { endWorker, stopDispatcher, whyNotDispatch } from '../runs/scheduler/control';
export type { Launch, Launcher, Worker } from '../runs/scheduler/launcher';
export { dismissSummary, lastSummary } from '../runs/scheduler/summary';
export { findLog, WorkerLog } from '../runs/scheduler/worker-log';
export { liveRunsOf, receiptsOf } from '../runs/worker-runs';
export { followBranches } from '../runs/pull/follow';
export { followed } from '../runs/pull/followed';
