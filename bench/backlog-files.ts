// One sample as a Backlog.md task, laid out as its own `task create` does.
import type { Status } from '../src/core/states';
import { boxes } from './items';
import type { Sample } from './items';

const COLUMNS: Record<Status, string> = {
  submitted: 'To Do',
  accepted: 'To Do',
  planned: 'To Do',
  'in-progress': 'In Progress',
  done: 'Done',
  dropped: 'Done',
};

/** Its defaults, less the look at remote branches, which would only slow it down. */
export const BACKLOG_CONFIG = `project_name: "bench"
default_status: "To Do"
statuses: ["To Do", "In Progress", "Done"]
labels: []
date_format: yyyy-mm-dd
remote_operations: false
auto_commit: false
check_active_branches: true
active_branch_days: 30
task_prefix: "task"
`;

export const taskId = (number: number): string => `TASK-${number + 1}`;

function section(heading: string, mark: string, text: string | undefined): string {
  return text ? `\n## ${heading}\n\n<!-- ${mark}:BEGIN -->\n${text}\n<!-- ${mark}:END -->\n` : '';
}

export function backlogFile(item: Sample): { name: string; text: string } {
  const { number, title, plan, decision } = item;
  const notes = [decision && Object.values(decision).join(' '), item.summary].filter(Boolean).join('\n\n');
  const text = `---
id: ${taskId(number)}
title: ${title}
status: ${COLUMNS[item.status]}
assignee: []
created_date: '2024-01-01 09:00'
labels:
${item.labels.map((label) => `  - ${label}`).join('\n')}
dependencies: [${item.dependsOn === undefined ? '' : taskId(item.dependsOn)}]
priority: ${item.priority}
ordinal: ${(number + 1) * 1000}
---
${[
  section('Description', 'SECTION:DESCRIPTION', item.description),
  section('Acceptance Criteria', 'AC', boxes(item.acceptance.map((line, index) => `#${index + 1} ${line}`))),
  section('Implementation Plan', 'SECTION:PLAN', plan && `${plan.body}\n${boxes(plan.cases)}`),
  section('Implementation Notes', 'SECTION:NOTES', notes),
].join('')}`;
  return { name: `task-${number + 1} - ${title.replaceAll(' ', '-')}.md`, text };
}
