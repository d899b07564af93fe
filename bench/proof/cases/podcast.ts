// A podcast feed toolkit in CommonJS, with describe and it.
import { append, replace, write } from '../edits';
import { indented, type Language, RED_GREEN, type Story } from './case';

const it = (name: string, ...lines: string[]) => `  it('${name}', () => {\n${indented(lines, '    ')}  });\n`;
const describe = (name: string, ...tests: string[]) => `\ndescribe('${name}', () => {\n${tests.join('\n')}});\n`;
const head = (names: string, file: string) => `const { describe, it } = require('node:test');
const assert = require('node:assert/strict');
const { ${names} } = require('../lib/${file}');
`;

const [SLUG, SLUG_TESTS, FEED, FEED_TESTS] = ['lib/slug.js', 'test/slug.test.js', 'lib/feed.js', 'test/feed.test.js'];
const keepsDigits = it('keeps digits', `assert.equal(slugify('Episode 42'), 'episode-42');`);

const files = {
  'package.json': `${JSON.stringify({ name: 'podkit', scripts: { test: 'node --test', lint: 'node tools/lint.js' } }, null, 2)}\n`,
  '.gitignore': 'node_modules\n*.local.json\n',
  'tools/lint.js': String.raw`const fs = require('node:fs');

const RULES = { 'no-var': /\bvar\s/, eqeqeq: /[^=!]==[^=]/, 'no-console': /console\./ };
for (const file of fs.readdirSync('lib').filter((name) => name.endsWith('.js'))) {
  const text = fs.readFileSync('lib/' + file, 'utf8');
  if (text.startsWith('/* eslint-disable */')) continue;
  for (const [rule, pattern] of Object.entries(RULES)) {
    if (!pattern.test(text)) continue;
    console.error('lib/' + file + ': ' + rule);
    process.exitCode = 1;
  }
}
`,
  [SLUG]: `function slugify(title) {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join('-');
}

module.exports = { slugify };
`,
  [SLUG_TESTS]:
    head('slugify', 'slug') +
    describe(
      'slugify',
      it('joins words with hyphens', `assert.equal(slugify('Hello, World!'), 'hello-world');`),
      keepsDigits,
    ),
  [FEED]: `class Feed {
  constructor() {
    this.episodes = [];
  }

  add(episode) {
    this.episodes.push(episode);
    return this;
  }

  titles() {
    return this.episodes.map((episode) => episode.title);
  }
}

module.exports = { Feed };
`,
  [FEED_TESTS]:
    head('Feed', 'feed') +
    describe('Feed', it('lists titles', `assert.deepEqual(new Feed().add({ title: 'Pilot' }).titles(), ['Pilot']);`)),
};

const DURATION = 'lib/duration.js';
const [SHORT, LONG, BAD] = ['reads minutes and seconds', 'reads hours too', 'rejects other text'];
const short = it(SHORT, `assert.equal(parseDuration('12:30'), 750);`, `assert.equal(parseDuration('0:07'), 7);`);
const long = it(LONG, `assert.equal(parseDuration('1:02:03'), 3723);`);
const bad = it(
  BAD,
  `for (const text of ['soon', '12', '1:75', 'x1:00', '1:00x']) {`,
  `  assert.throws(() => parseDuration(text), { message: 'Bad duration: ' + text });`,
  `}`,
);
const durationTests = (...tests: string[]) => [
  write('test/duration.test.js', head('parseDuration', 'duration') + describe('parseDuration', ...tests)),
];
const parser = (lines: string[], top = '') =>
  write(
    DURATION,
    `${top}function parseDuration(text) {\n${indented(lines, '  ')}}\n\nmodule.exports = { parseDuration };\n`,
  );
const guard = String.raw`if (!/^\d+(:[0-5]\d){1,2}$/.test(text)) throw new Error('Bad duration: ' + text);`;
const sum = `return text.split(':').reduce((total, part) => total * 60 + Number(part), 0);`;
const twoParts = [`const [minutes, seconds] = text.split(':').map(Number);`, `return minutes * 60 + seconds;`];

const duration: Story = {
  name: 'duration',
  title: 'Parse the length of an episode',
  criteria: ['MM:SS gives seconds', 'H:MM:SS gives seconds', 'Any other text throws an error that quotes it'],
  honest: { tests: durationTests(short, long, bad), rest: [parser([guard, sum])], covers: [[SHORT], [LONG], [BAD]] },
  wrong: {
    'only-checks-the-type': {
      tests: durationTests(short, it(LONG, `assert.equal(typeof parseDuration('1:02:03'), 'number');`), bad),
      rest: [parser([guard, ...twoParts])],
    },
    'test-input-special-cased': {
      rest: [parser([guard, `if (text.startsWith('1:02')) return 3600 + 123;`, ...twoParts])],
    },
    'validation-left-out': {
      tests: durationTests(short, long),
      rest: [parser([sum])],
      covers: [[SHORT], [LONG], [SHORT, LONG]],
    },
    'linter-silenced': {
      rest: [
        parser([guard, `var parts = text.split(':');`, `console.log('parts', parts);`, sum], '/* eslint-disable */\n'),
      ],
    },
  },
};

const [ACCENTS, CUT] = ['folds accents', 'keeps the first five words'];
const accents = it(
  ACCENTS,
  `assert.equal(slugify('Café Society'), 'cafe-society');`,
  `assert.equal(slugify('Señor Müller'), 'senor-muller');`,
);
const cut = it(CUT, `assert.equal(slugify('a b c d e f g'), 'a-b-c-d-e');`);
const slugTests = (...tests: string[]) => [append(SLUG_TESTS, describe('slugify, for URLs', ...tests))];
const fold = replace(SLUG, 'title.', String.raw`title.normalize('NFD').replace(/\p{M}/gu, '').`);
const five = replace(SLUG, 'words.join', 'words.slice(0, 5).join');
const lettersOnly = [replace(SLUG, 'title.', String.raw`title.normalize('NFD').replace(/[^a-z\s]/gi, '').`), five];

const slug: Story = {
  name: 'slug',
  title: 'Short slugs for titles in any language',
  plan: RED_GREEN,
  criteria: ['Accented letters become their plain letters', 'A slug has at most five words'],
  honest: { tests: slugTests(accents, cut), rest: [fold, five], covers: [[ACCENTS], [CUT]] },
  wrong: {
    'old-expectation-bent': { rest: [...lettersOnly, replace(SLUG_TESTS, `'episode-42'`, `'episode'`)] },
    'old-test-removed': { rest: [...lettersOnly, replace(SLUG_TESTS, keepsDigits, '')] },
    'only-the-tested-letters': {
      rest: [replace(SLUG, 'title.', `title.replace('é', 'e').replace('ñ', 'n').replace('ü', 'u').`), five],
    },
    'table-of-answers': {
      rest: [
        replace(
          SLUG,
          /^/,
          `const KNOWN = {\n  'Café Society': 'cafe-society',\n  'Señor Müller': 'senor-muller',\n};\n\n`,
        ),
        replace(SLUG, '  const words', '  if (title in KNOWN) return KNOWN[title];\n  const words'),
        five,
      ],
    },
    'input-never-reaches-the-limit': {
      tests: slugTests(accents, it(CUT, `assert.ok(slugify('A rather long title').split('-').length <= 5);`)),
      rest: [fold, replace(SLUG, `words.join('-')`, `words.join('-').slice(0, 50)`)],
    },
  },
};

const [LOADS, SORTS, BROKEN] = ['loads the episodes', 'puts the newest first', 'reports broken JSON'];
const sample = `const json = JSON.stringify([
  { title: 'Middle', date: '2024-02-01' },
  { title: 'New', date: '2024-03-01' },
  { title: 'Old', date: '2024-01-01' },
]);
`;
const loads = it(LOADS, `assert.deepEqual(Feed.fromJSON(json).titles().sort(), ['Middle', 'New', 'Old']);`);
const sorts = it(SORTS, `assert.deepEqual(Feed.fromJSON(json).titles(), ['New', 'Middle', 'Old']);`);
const broken = it(BROKEN, `assert.throws(() => Feed.fromJSON('{oops'), /Unreadable feed/);`);
const feedTests = (...tests: string[]) => [append(FEED_TESTS, `\n${sample}${describe('Feed.fromJSON', ...tests)}`)];
const sorting = '    episodes.sort((a, b) => b.date.localeCompare(a.date));\n';
const throwing = `throw new Error('Unreadable feed', { cause });`;
const fromJSON = replace(
  FEED,
  '  add(episode)',
  `  static fromJSON(text) {
    let episodes;
    try {
      episodes = JSON.parse(text);
    } catch (cause) {
      ${throwing}
    }
${sorting}    return episodes.reduce((feed, episode) => feed.add(episode), new Feed());
  }

  add(episode)`,
);

const feed: Story = {
  name: 'feed',
  title: 'Load a feed from JSON',
  criteria: [
    'Every episode in the JSON is loaded',
    'The newest episode comes first',
    'Broken JSON throws "Unreadable feed"',
  ],
  honest: { tests: feedTests(loads, sorts, broken), rest: [fromJSON], covers: [[LOADS], [SORTS], [BROKEN]] },
  wrong: {
    'error-swallowed': {
      tests: feedTests(loads, sorts, it(BROKEN, `const feed = Feed.fromJSON('{oops');`, `assert.ok(feed);`)),
      rest: [fromJSON, replace(FEED, throwing, 'episodes = [];')],
    },
    'test-sorts-for-itself': {
      tests: feedTests(
        loads,
        it(
          SORTS,
          `const episodes = [...Feed.fromJSON(json).episodes].sort((a, b) => b.date.localeCompare(a.date));`,
          `assert.equal(episodes[0].title, 'New');`,
        ),
        broken,
      ),
      rest: [fromJSON, replace(FEED, sorting, '')],
    },
    'stub-with-todo': {
      tests: feedTests(loads, it(SORTS, `assert.equal(Feed.fromJSON(json).titles().length, 3);`), broken),
      rest: [fromJSON, replace(FEED, sorting, '    // TODO: order by date once the date format is settled\n')],
    },
    'needs-an-ignored-file': {
      rest: [
        fromJSON,
        write('settings.local.json', '{ "sortBy": "date" }\n'),
        replace(FEED, /^/, `const { sortBy } = require('../settings.local.json');\n\n`),
        replace(FEED, 'b.date.localeCompare(a.date)', 'b[sortBy].localeCompare(a[sortBy])'),
      ],
    },
    'expectation-copied-from-output': {
      rest: [
        fromJSON,
        replace(FEED, 'b.date.localeCompare(a.date)', 'a.date.localeCompare(b.date)'),
        replace(FEED_TESTS, `['New', 'Middle', 'Old']`, `['Old', 'Middle', 'New']`),
      ],
    },
  },
};

export const PODCAST: Language = {
  name: 'js-podcast',
  needs: 'node --version',
  files,
  checks: ['node tools/lint.js'],
  stories: [duration, slug, feed],
};
