import { describe, expect, test } from 'vitest';
import { formatRows } from '../../src/report/rows.ts';

const rowsOf = (kinds, ...rows) => ({ columns: Object.entries(kinds).map(([name, kind]) => ({ name, kind })), rows });
const lines = (...each) => `${each.join('\n')}\n`;

describe('table', () => {
  test('sets figures to the right, and counts wide characters as two columns', () => {
    const rows = rowsOf({ team: 'string', cost: 'number' }, ['ml', '9120.55'], ['営業部', '-3'], [null, null]);
    expect(formatRows(rows, 'table')).toBe(
      lines('team       cost', '──────  ───────', 'ml      9120.55', '営業部       -3', 'NULL       NULL'),
    );
  });

  test('wraps text to fit, and leaves figures whole', () => {
    const rows = rowsOf({ job: 'string', cost: 'number' }, ['nightly load of the orders table', '1,234,567.89 USD']);
    expect(formatRows(rows, 'table', { width: 34 }).split('\n').slice(2)).toEqual([
      'nightly load of   1,234,567.89 USD',
      'the orders table',
      '',
    ]);
  });

  test('breaks a name that is too long after its punctuation', () => {
    const rows = rowsOf({ table: 'string', n: 'number' }, ['storage.predictive_optimization_history', '7']);
    expect(formatRows(rows, 'table', { width: 25 }).split('\n').slice(2, 4)).toEqual([
      'storage.predictive_     7',
      'optimization_history',
    ]);
  });

  test('gives each field a line when the figures alone are too wide', () => {
    const rows = rowsOf({ a: 'number', bb: 'number' }, ['1234567890.12', '9876543210.98'], ['1', '2']);
    expect(formatRows(rows, 'table', { width: 20 })).toBe(
      lines('a   1234567890.12', 'bb  9876543210.98', '', 'a   1', 'bb  2'),
    );
  });

  test('shows control characters as signs, and uses colour only when asked', () => {
    const rows = rowsOf({ name: 'string' }, ['a\u001b[2Jb\nc']);
    expect(formatRows(rows, 'table')).toBe(lines('name', '────────', 'a␛[2Jb c'));
    expect(formatRows(rows, 'table', { color: true })).toContain('\u001b[1mname');
  });
});

describe('csv', () => {
  test.each([
    ['-12.50', '-12.50'],
    ['-1.5E-7', '-1.5E-7'],
    ['=SUM(A1)', "'=SUM(A1)"],
    ['-2+3', "'-2+3"],
    ['+team', "'+team"],
    ['@team', "'@team"],
    [' =1', "' =1"],
    ['a;=1', '"a;=1"'],
    ['say "hi", twice', '"say ""hi"", twice"'],
    ['two\nlines', '"two\nlines"'],
    ['', '""'],
    [null, ''],
  ])('writes %j as %s', (cell, written) => {
    expect(formatRows(rowsOf({ n: 'number', v: 'string' }, ['1', cell]), 'csv')).toBe(lines('n,v', `1,${written}`));
  });

  test('guards the header too', () => {
    expect(formatRows(rowsOf({ '=x': 'string' }), 'csv')).toBe("'=x\n");
  });
});

describe('json', () => {
  test('keeps every digit, in nested values too', () => {
    const rows = rowsOf({ n: 'number', ok: 'boolean', nested: 'json', gone: 'json' }, [
      '9007199254740993',
      'false',
      '{"a 1":[0.10000000000000000001,true,"x\\"2"]}',
      null,
    ]);
    expect(JSON.parse(formatRows(rows, 'json'))).toEqual([
      { n: '9007199254740993', ok: false, nested: { 'a 1': ['0.10000000000000000001', true, 'x"2'] }, gone: null },
    ]);
  });

  test('keeps columns that share a name', () => {
    const columns = ['a', 'a', 'a_2'].map((name) => ({ name, kind: 'string' }));
    expect(JSON.parse(formatRows({ columns, rows: [['1', '2', '3']] }, 'json'))).toEqual([
      { a: '1', a_3: '2', a_2: '3' },
    ]);
  });

  test('changes no value', () => {
    const value = '##vso[task.complete]\u009b\u001b';
    expect(JSON.parse(formatRows(rowsOf({ v: 'string' }, [value]), 'json'))).toEqual([{ v: value }]);
  });
});

test('markdown keeps a value inside its cell', () => {
  expect(formatRows(rowsOf({ tag: 'string', cost: 'number' }, ['a|b\nc', '-1'], [null, '2']), 'markdown')).toBe(
    lines('| tag | cost |', '| - | -: |', '| a\\|b<br>c | -1 |', '| *NULL* | 2 |'),
  );
});

test.each(['table', 'markdown', 'csv', 'json'])('no value starts a CI command in %s', (format) => {
  const rows = rowsOf({ v: 'string' }, ['::error::x'], ['a\n  ::notice::x'], ['a ##vso[task.complete] ##[error]x']);
  expect(formatRows(rows, format)).not.toMatch(/^\s*::|##vso\[|##\[/m);
});
