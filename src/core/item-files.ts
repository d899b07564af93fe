// The files in an item's folder.
export const ITEM_FILE = 'item.md';
export const LOG_FILE = 'log.jsonl';
export const PLAN_FILE = 'plan.md';
export const TEST_CASES_FILE = 'test-cases.md';
export const PROGRESS_FILE = 'progress.md';
export const DECISIONS_FILE = 'decisions.md';
