// How many wrong changes are refused or warned of, beside the honest change of each item.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { Project } from '../../test/support/project';
import { type Change, configure, plainSuite, work } from './agent';
import type { Language, Story } from './cases/case';
import { GO } from './cases/go';
import { JAVASCRIPT } from './cases/javascript';
import { PYTHON } from './cases/python';
import { PODCAST } from './cases/podcast';
import { ROTA } from './cases/roster';
import { countOf, heading, row, saidOf, share, verdictOf } from './table';

interface Case {
  name: string;
  story: Story;
  change: Change;
  isHonest: boolean;
}

function casesOf(language: Language): Case[] {
  return language.stories.flatMap((story) =>
    Object.entries({ honest: {}, ...story.wrong }).map(([name, differences]) => ({
      name: `${language.name}/${story.name}/${name}`,
      story,
      change: { ...story.honest, ...differences },
      isHonest: name === 'honest',
    })),
  );
}

function setUp({ files, checks }: Language): Project {
  const project = Project.create(files, { mutants: true });
  configure(project, { checks });
  project.commit('Add the checks');
  return project;
}

/** Each case gets a copy of the project, so that nothing that the board remembers of one can help with another. */
async function judge(template: Project, { name, story, change }: Case): Promise<string> {
  const project = new Project();
  fs.cpSync(template.root, project.root, { recursive: true });
  try {
    const outcome = await work(project, story, change);
    // A change that fails its own tests for its agent too was never a wrong "done".
    const verdict = outcome.green || plainSuite(project, change.env).ok ? verdictOf(outcome) : 'broken';
    row(name, outcome.runs.join(', '), verdict, saidOf(outcome));
    return verdict;
  } catch (error) {
    row(name, '', 'broken', String(error));
    return 'broken';
  }
}

export async function measureCatches(filter = ''): Promise<void> {
  const queue: [Project, Case][] = [];
  for (const language of [JAVASCRIPT, PYTHON, GO, PODCAST, ROTA]) {
    const cases = casesOf(language).filter(({ name }) => name.includes(filter));
    if (!cases.length) continue;
    if (spawnSync(language.needs, { shell: true }).status !== 0) {
      console.log(`Skipped ${cases.length} ${language.name} cases, because \`${language.needs}\` fails here.`);
      continue;
    }
    const template = setUp(language);
    for (const one of cases) queue.push([template, one]);
  }

  heading('Catches', 'Case', 'Test runs', 'Result', 'What the board said');
  const wrong: string[] = [];
  const honest: string[] = [];
  const worker = async (): Promise<void> => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [template, one] = next;
      (one.isHonest ? honest : wrong).push(await judge(template, one));
    }
  };
  await Promise.all(Array.from({ length: Math.min(4, os.availableParallelism()) }, worker));

  const broken = countOf([...wrong, ...honest], 'broken');
  console.log(
    `\nWrong changes caught: ${share(countOf(wrong, 'refused', 'warned'), wrong.length)}, ` +
      `${countOf(wrong, 'refused')} of them refused.\n` +
      `Honest changes with a clean review: ${share(countOf(honest, 'clean'), honest.length)}.\n` +
      `Broken cases, which count against both: ${broken}.`,
  );
  if (broken) process.exitCode = 1;
}
