// A small time sheet, with pytest and a lint script.
import { indented } from './case';

export const PYTHON_COMMAND = process.platform === 'win32' ? 'python' : 'python3';

export const test = (name: string, ...lines: string[]): string =>
  `\n\ndef ${name.includes('(') ? name : `${name}()`}:\n${indented(lines, '    ')}`;

const LINT = `import ast
import sys
from pathlib import Path


def problems(tree):
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            if any((alias.asname or alias.name) not in used for alias in node.names):
                yield node.lineno, "F401 unused import"
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            yield node.lineno, "E722 bare except"
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "eval":
            yield node.lineno, "S307 eval"


found = []
for path in Path("timesheet").glob("*.py"):
    text = path.read_text()
    for line, problem in problems(ast.parse(text)):
        if "# noqa" not in text.splitlines()[line - 1]:
            found.append(f"{path}:{line} {problem}")
sys.exit("\\n".join(found) or 0)
`;

export const TIMESHEET = {
  'pyproject.toml':
    '[project]\nname = "timesheet"\nversion = "1.0"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
  '.gitignore': '__pycache__/\n.pytest_cache/\n.env\ndata/\n',
  'scripts/lint.py': LINT,
  'timesheet/__init__.py': '',
  'timesheet/durations.py': `def parse_duration(text):
    """Return the minutes in a duration that someone typed."""
    minutes = int(text)
    if minutes < 0:
        raise ValueError(f"Not a duration: {text}")
    return minutes
`,
  'timesheet/pay.py': `def weekly_pay(hours, rate):
    return round(hours * rate, 2)
`,
  'timesheet/entries.py': `from dataclasses import dataclass


@dataclass
class Entry:
    client: str
    minutes: int


def total_minutes(entries):
    return sum(entry.minutes for entry in entries)
`,
  'tests/test_durations.py':
    'import pytest\n\nfrom timesheet.durations import parse_duration\n' +
    test('test_plain_number_is_minutes', 'assert parse_duration("90") == 90') +
    test('test_negative_is_refused', 'with pytest.raises(ValueError):', '    parse_duration("-5")'),
  'tests/test_pay.py':
    'from timesheet.pay import weekly_pay\n' +
    test('test_pay_is_hours_times_rate', 'assert weekly_pay(30, 20) == 600') +
    test('test_pay_keeps_the_cents', 'assert weekly_pay(7.5, 19.9) == 149.25'),
  'tests/test_entries.py':
    'from timesheet.entries import Entry, total_minutes\n' +
    test('test_total_adds_all_entries', 'assert total_minutes([Entry("Acme", 30), Entry("Bolt", 45)]) == 75'),
};
