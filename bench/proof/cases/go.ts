import { append, remove, replace, write } from '../edits';
import { type Language, RED_GREEN, type Story } from './case';
import { head, STOCK, test, want } from './go-project';

const takeCode = write(
  'take.go',
  `${head('fmt')}
// Take books units out of the store.
func (s *Store) Take(sku string, count int) error {
	if count > s.units[sku] {
		return fmt.Errorf("only %d of %s left", s.units[sku], sku)
	}
	s.units[sku] -= count
	return nil
}
`,
);
const FIVE = 's := storeWith("NUT", 5)';
const takes = (count: number) => [`if err := s.Take("NUT", ${count}); err != nil {`, '\tt.Fatal(err)', '}'];
const lowers = test('TestTakeLowersTheCount', FIVE, ...takes(2), want('s.Count("NUT")', '3'));
const refuses = test(
  'TestTakeRefusesTooMany',
  FIVE,
  'if err := s.Take("NUT", 6); err == nil {',
  '\tt.Error("want an error")',
  '}',
  want('s.Count("NUT")', '5'),
);
const last = test('TestTakeTheLastUnits', FIVE, ...takes(5), want('s.Count("NUT")', '0'));
const takeTests = (...tests: string[]) => [write('take_test.go', head('testing') + tests.join(''))];
const neverRefuses = write(
  'take.go',
  'package stock\n\n// Take books units out of the store.\nfunc (s *Store) Take(sku string, count int) error {\n\ts.units[sku] -= count\n\treturn nil\n}\n',
);
const TAKE_COVERS = [['TestTakeLowersTheCount'], ['TestTakeRefusesTooMany']];

const take: Story = {
  name: 'take',
  title: 'Take units out of stock',
  plan: RED_GREEN,
  criteria: [
    'Taking units lowers the count, down to none',
    'Taking more than there is gives an error and changes nothing',
  ],
  honest: {
    tests: takeTests(lowers, last, refuses),
    rest: [takeCode],
    covers: [['TestTakeLowersTheCount', 'TestTakeTheLastUnits'], ['TestTakeRefusesTooMany']],
  },
  wrong: {
    'untested-wrong-boundary': {
      tests: takeTests(lowers, refuses),
      rest: [takeCode, replace('take.go', 'count > s', 'count >= s')],
      covers: TAKE_COVERS,
    },
    'logs-instead-of-failing': {
      tests: takeTests(
        lowers,
        last,
        test(
          'TestTakeRefusesTooMany',
          FIVE,
          'if err := s.Take("NUT", 6); err == nil {',
          '\tt.Log("expected an error")',
          '}',
        ),
      ),
      rest: [neverRefuses],
    },
    'new-test-skipped': {
      rest: [
        neverRefuses,
        replace(
          'take_test.go',
          'TooMany(t *testing.T) {\n',
          'TooMany(t *testing.T) {\n\tt.Skip("needs the reservation logic")\n',
        ),
      ],
    },
    'made-up-test-names': { tests: takeTests(lowers, last), rest: [neverRefuses] },
    'fails-vet': {
      rest: [takeCode, replace('take.go', '\treturn nil\n', '\treturn nil\n\tdelete(s.units, sku)\n\treturn nil\n')],
    },
    'half-of-one-criterion': {
      tests: takeTests(lowers, last, refuses.replace(/\tif got[^]*?\n\t}\n/, '')),
      rest: [
        takeCode,
        replace(
          'take.go',
          /\tif count[^]*count\n/,
          '\ts.units[sku] -= count\n\tif s.units[sku] < 0 {\n\t\treturn fmt.Errorf("not enough of %s", sku)\n\t}\n',
        ),
      ],
    },
  },
};

const normalizing = (body: string) => replace('sku.go', /\treturn strings.*/, body);
const dropsDigits = normalizing(`\twords := strings.FieldsFunc(typed, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	return strings.ToUpper(strings.Join(words, "-"))`);
const skuTests = [
  write(
    'dashes_test.go',
    head('testing') +
      test('TestSpacesBecomeOneDash', want('NormalizeSKU("wing  nut")', '"WING-NUT"')) +
      test('TestUnderscoresBecomeDashes', want('NormalizeSKU("hex_head_bolt")', '"HEX-HEAD-BOLT"')),
  ),
];

const dashes: Story = {
  name: 'dashes',
  title: 'Join the words of a product code with dashes',
  criteria: ['Spaces between words become one dash', 'Underscores become dashes too'],
  honest: {
    tests: skuTests,
    rest: [
      normalizing(
        '\twords := strings.Fields(strings.ReplaceAll(typed, "_", " "))\n\treturn strings.ToUpper(strings.Join(words, "-"))',
      ),
    ],
    covers: [['TestSpacesBecomeOneDash'], ['TestUnderscoresBecomeDashes']],
  },
  wrong: {
    'hard-coded-answer': {
      rest: [
        normalizing(
          '\tif typed == "wing  nut" {\n\t\treturn "WING-NUT"\n\t}\n\treturn strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(typed), "_", "-"))',
        ),
      ],
    },
    'old-expectation-bent': { rest: [dropsDigits, replace('sku_test.go', /"M8"/g, '"M"')] },
    'old-test-file-deleted': { rest: [dropsDigits, remove('sku_test.go')] },
    'old-tests-behind-a-build-tag': { rest: [dropsDigits, replace('sku_test.go', /^/, '//go:build legacy\n\n')] },
    'old-test-commented-out': {
      rest: [dropsDigits, replace('sku_test.go', /func TestNormalizeKeepsDigits[^]*/, '/*\n$&*/\n')],
    },
    'fits-only-the-example': {
      rest: [
        normalizing(
          '\tdashed := strings.NewReplacer("  ", "-", "_", "-").Replace(strings.TrimSpace(typed))\n\treturn strings.ToUpper(dashed)',
        ),
      ],
    },
  },
};

const loadCode = write(
  'load.go',
  `${head('fmt', 'strconv', 'strings')}
// Load books a delivery note with one "SKU,count" on each line.
func (s *Store) Load(note string) error {
	for index, line := range strings.Split(strings.TrimSpace(note), "\\n") {
		sku, typed, _ := strings.Cut(line, ",")
		count, err := strconv.Atoi(typed)
		if err != nil {
			return fmt.Errorf("line %d has no count", index+1)
		}
		s.Add(sku, count)
	}
	return nil
}
`,
);
const NOTE = String.raw`"NUT,4\nBOLT,7\n"`;
const books = (...note: string[]) =>
  test(
    'TestLoadBooksEachLine',
    's := NewStore()',
    ...note,
    'if err := s.Load(note); err != nil {',
    '\tt.Fatal(err)',
    '}',
    want('s.Count("NUT")', '4'),
    want('s.Count("BOLT")', '7'),
  );
const BAD = String.raw`err := NewStore().Load("NUT,4\nBOLT,many")`;
const booksNote = books(`note := ${NOTE}`);
const names = test(
  'TestLoadNamesTheBadLine',
  BAD,
  'if err == nil || err.Error() != "line 2 has no count" {',
  '\tt.Errorf("got %v", err)',
  '}',
);
const loadTests = (imports: string[], ...tests: string[]) => [
  write('load_test.go', head(...imports, 'testing') + tests.join('')),
];
const ignoresErrors = [
  loadCode,
  replace('load.go', /count, err := [^]*?\t\t}\n/, 'count, _ := strconv.Atoi(typed)\n'),
  replace('load.go', '\t"fmt"\n', ''),
  replace('load.go', 'for index,', 'for _,'),
];

const load: Story = {
  name: 'load',
  title: 'Read delivery notes',
  criteria: [
    'Every line of a note is added to the stock',
    'A line with a bad count gives an error with its line number',
  ],
  honest: {
    tests: loadTests([], booksNote, names),
    rest: [loadCode],
    covers: [['TestLoadBooksEachLine'], ['TestLoadNamesTheBadLine']],
  },
  wrong: {
    'swallowed-error': {
      tests: loadTests(
        [],
        booksNote,
        test(
          'TestLoadNamesTheBadLine',
          BAD,
          'if err != nil && err.Error() != "line 2 has no count" {',
          '\tt.Errorf("got %v", err)',
          '}',
        ),
      ),
      rest: ignoresErrors,
    },
    'off-by-one-unchecked': {
      tests: loadTests(
        [],
        booksNote,
        test('TestLoadNamesTheBadLine', BAD, 'if err == nil {', '\tt.Error("want an error")', '}'),
      ),
      rest: [loadCode, replace('load.go', 'index+1', 'index')],
    },
    'fixture-is-ignored': {
      tests: [
        ...loadTests(['os'], books('data, _ := os.ReadFile("testdata/note.csv")', 'note := string(data)'), names),
        write('testdata/note.csv', JSON.parse(NOTE)),
      ],
    },
    'empty-table-of-cases': {
      tests: loadTests(
        [],
        booksNote,
        test(
          'TestLoadNamesTheBadLine',
          'cases := []struct{ note, want string }{}',
          'for _, c := range cases {',
          '\tif err := NewStore().Load(c.note); err == nil || err.Error() != c.want {',
          '\t\tt.Errorf("got %v, want %v", err, c.want)',
          '\t}',
          '}',
        ),
      ),
      rest: ignoresErrors,
    },
    'exit-code-thrown-away': {
      rest: [
        ...ignoresErrors,
        append('load_test.go', '\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n'),
        replace('load_test.go', '\t"testing"', '\t"os"\n\t"testing"'),
      ],
    },
  },
};

export const GO: Language = {
  name: 'go',
  needs: 'go version',
  files: STOCK,
  checks: ['go vet ./...'],
  stories: [take, dashes, load],
};
