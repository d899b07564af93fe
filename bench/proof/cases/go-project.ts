// A small stock keeper, with go test and go vet.
import { indented } from './case';

export const head = (...imports: string[]): string =>
  `package stock\n\nimport (\n${indented(
    imports.map((name) => `"${name}"`),
    '\t',
  )})\n`;

export const test = (name: string, ...lines: string[]): string =>
  `\nfunc ${name}(t *testing.T) {\n${indented(lines, '\t')}}\n`;

export const want = (expression: string, value: string): string =>
  `if got := ${expression}; got != ${value} {\n\t\tt.Errorf("got %v, want %v", got, ${value})\n\t}`;

export const STOCK = {
  'go.mod': 'module example.com/stock\n\ngo 1.21\n',
  '.gitignore': '*.out\n*.csv\n',
  'store.go': `package stock

// Store counts the units of each product.
type Store struct {
	units map[string]int
}

func NewStore() *Store {
	return &Store{units: map[string]int{}}
}

// Add books a delivery. A count below 1 is ignored.
func (s *Store) Add(sku string, count int) {
	if count < 1 {
		return
	}
	s.units[sku] += count
}

func (s *Store) Count(sku string) int {
	return s.units[sku]
}
`,
  'store_test.go':
    head('testing') +
    `\nfunc storeWith(sku string, count int) *Store {\n\ts := NewStore()\n\ts.Add(sku, count)\n\treturn s\n}\n` +
    test('TestAddAccumulates', 's := storeWith("NUT", 2)', 's.Add("NUT", 3)', want('s.Count("NUT")', '5')) +
    test('TestAddIgnoresNegativeCounts', 's := storeWith("NUT", 2)', 's.Add("NUT", -1)', want('s.Count("NUT")', '2')),
  'sku.go': `${head('strings')}
// NormalizeSKU gives a product code in the form that the store keeps.
func NormalizeSKU(typed string) string {
	return strings.ToUpper(strings.TrimSpace(typed))
}
`,
  'sku_test.go':
    head('testing') +
    test('TestNormalizeUppercases', want('NormalizeSKU(" nut ")', '"NUT"')) +
    test('TestNormalizeKeepsDigits', want('NormalizeSKU("m8")', '"M8"')),
};
