import { describe, expect, test } from 'vitest';
import { checkWith, load, places } from './support.js';

function only(files, options) {
  const loaded = load(files, options);
  expect(places(loaded)).toEqual([]);
  return loaded.project.checks[0];
}
const oneOf = (...values) => ({ kind: 'one_of', values });

describe('a well-formed check', () => {
  test('keeps each scalar as it was typed', () => {
    const check = only(
      checkWith('where: { job_id: [007, 831877e8, 1.10, no, 2027-01-02, 0x1F, 1_000, "null", null, ~] }'),
    );
    expect(check.where).toEqual([
      {
        dimension: 'job_id',
        tests: [oneOf('007', '831877e8', '1.10', 'no', '2027-01-02', '0x1F', '1_000', 'null', null, null)],
      },
    ]);
  });

  test('gives every key its place in the model', () => {
    const check = only(
      checkWith(
        'by: tag.team',
        'labels: budget',
        'min_rows: 3',
        'window: { from: 2027-01-01 }',
        'where: { sku: { like: [A%, B%], not: { like: AB% } }, hour: { between: [0, 5] } }',
        'groups: [{ match: { tag.team: null }, warn_if: { above: 1.50 } }]',
        'waivers: [{ up_to: 9, until: 2027-02-28, reason: Migration }]',
        'accept_incomplete: too_early',
      ),
    );
    expect(check).toMatchObject({
      severity: 'error',
      by: ['tag.team'],
      labels: ['budget'],
      minRows: 3,
      window: { from: '2027-01-01' },
      groups: [{ match: { 'tag.team': null }, warnIf: { above: '1.50' } }],
      waivers: [{ match: {}, upTo: '9', until: '2027-02-28', reason: 'Migration' }],
      acceptIncomplete: ['too_early'],
    });
    expect(check.where.map(({ tests }) => tests)).toEqual([
      [
        { kind: 'like', patterns: ['A%', 'B%'] },
        { kind: 'not', tests: [{ kind: 'like', patterns: ['AB%'] }] },
      ],
      [
        { kind: 'compare', comparator: 'at_least', value: '0' },
        { kind: 'compare', comparator: 'at_most', value: '5' },
      ],
    ]);
    const written = ({ file, start, end }) => file.text.slice(start, end);
    expect(['waivers/0/until', 'where/sku#'].map((path) => written(check.spans[path]))).toEqual(['2027-02-28', 'sku']);
  });

  test('takes its own keys over merged ones, and the first merged map over the second', () => {
    const text = `x-a: &a { metric: cost, window: 7d, owner: a }
x-b: &b { window: 30d, expect: { at_most: 2 } }
checks:
  - { owner: mine, <<: [*a, *b], id: one }`;
    expect(only({ 'checks/a.yml': text })).toMatchObject({ owner: 'mine', window: '7d', expect: { at_most: '2' } });
  });

  const clean = checkWith('labels: [a, b]', 'runbook: |', '  one', '  ]')['checks/a.yml'];
  test.each([
    ['a byte-order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['document markers', `---\n${clean}---\n`],
    ['no last line break', clean.trimEnd()],
    ['a tab after a colon', clean.replace('metric: ', 'metric:\t')],
    ['a closing bracket under its key', clean.replace('[a, b]', '[\n      a,\n      b, # the last\n    ]')],
  ])('reads the same with %s', (_, text) => {
    expect(only({ 'checks/A.YAML': text })).toMatchObject({
      id: 'a',
      labels: ['a', 'b'],
      runbook: 'one\n]',
      expect: { at_most: '1' },
    });
  });
});

test.each([
  ['expect: { at_most: 4,200 }', 'comma_in_number 3:24', 'such as 4200'],
  ['expect: { at_most: 0,5 }', 'comma_in_number 3:24', 'such as 0.5'],
  ['expect: { between: [1,000, 2,000] }', 'invalid_value 3:24', 'A comma starts a new item'],
  ['expect: > 5', 'comparison_sign 3:13', '{ above: 5 }'],
  ['expect: >5', 'comparison_sign 3:5', '{ above: 5 }'],
  ['expect: >= 10%', 'comparison_sign 3:13', '{ at_least: 10% }'],
  ['expect: <= 5', 'comparison_sign 3:13', '{ at_most: 5 }'],
  ['expect: 4200', 'wrong_type 3:13', '{ at_most: 4200 }'],
  ['expect: {}', 'empty_value 3:13', ''],
  ['expect: { max: 5 }', 'unknown_key 3:15', 'at_most'],
  ['expect: { at_most: $4200 }', 'currency_sign 3:24', 'Write 4200.'],
  ['expect: { at_most: $budget }', 'unknown_variable 3:24', '$$budget'],
  ['where: { tag.team:ml }', 'missing_space 3:14', 'tag.team: ml'],
  ['where: { tag.team: ml, web }', 'empty_value 3:28', '[ml, web]'],
  ['where: { tag.team: }', 'empty_value 3:14', 'written null'],
  ['where: { tag.team: "" }', 'empty_value 3:24', 'written null'],
  ['where: { tag.team: [] }', 'empty_value 3:24', ''],
  ['where: { tag.team: !ml }', 'yaml_tag 3:24', '{ not: VALUE }'],
  ['where: { tag.team: “ml” }', 'curly_quotes 3:24', 'straight'],
  ['where: { sku: { like: %JOBS } }', 'yaml_syntax 3:27', 'in quotes'],
  ['where: { sku: { lik: a } }', 'unknown_key 3:21', 'like'],
  ['where: { sku: a', 'yaml_syntax 3:5', 'Close it'],
  ['description: Budget: finance', 'yaml_syntax 3:18', 'colon in quotes'],
  ['by: tag.team, sku', 'missing_brackets 3:9', '[tag.team, sku]'],
  ['window:\u00a030d', 'yaml_syntax', 'no-break'],
  ['window:', 'empty_value 3:5', 'remove it'],
  ['window: null', 'empty_value 3:13', 'remove it'],
  ['window:30d', 'yaml_syntax', 'with its space'],
  ['windw: 30d', 'unknown_key 3:5', 'window'],
  ['id: b', 'duplicate_key 3:5', 'dash'],
  ['severity: warning', 'invalid_value 3:15', 'warn'],
  ['accept_incomplete: [to_early]', 'invalid_value 3:25', 'too_early'],
  ['min_rows: 1.5', 'invalid_value 3:15', ''],
  ['allow_sql: [price_hardcoded]', 'conflicting_keys 3:5', ''],
  ['waivers: [{ until: 2027-01-01 }]', 'missing_key 3:15', ''],
  ['waivers: [{ untl: 2027-01-01, reason: x }]', 'unknown_key 3:17', 'until'],
  ['labels: *nothing', 'unknown_anchor 3:13', 'in quotes'],
  ['labels: &self [*self]', 'unknown_anchor 3:20', 'in quotes'],
  ['__proto__: { a: b }', 'unknown_key 3:5', ''],
  ['sql: >\n      SELECT 1 AS value -- one\n      FROM t', 'folded_sql_comment 4:25', 'sql: |'],
  ['sql: SELECT 1 -- one\n      AS value', 'folded_sql_comment 3:19', 'sql: |'],
  ['sql: SELECT 1\n    compare: usual', 'conflicting_keys 4:5', ''],
  ['sql: SELECT 1\n    metric: cost', 'conflicting_keys 3:5', ''],
])('%j gets one message', (line, place, hint) => {
  const loaded = load(checkWith(line));
  expect(places(loaded)).toEqual([expect.stringContaining(place)]);
  expect(loaded.diagnostics[0].hint ?? '').toContain(hint);
  expect(loaded.project.checks).toEqual([]);
});

test('folded SQL is fine where its dashes are in a string or on the last line', () => {
  expect(only(checkWith('sql: >', "  SELECT '--' AS a,", '  1 AS value -- one')).subject.sql).toBe(
    "SELECT '--' AS a, 1 AS value -- one\n",
  );
});

test('all mistakes come at once, in order, beside the checks that have none', () => {
  const loaded = load({
    'checks/a.yml': `checks:
  - id: good
    metric: cost
    expect: { at_most: 1 }
  - id: signs
    metric: cost
    description: Budget: finance
    expect: > 5
  - { id: GOOD, metrc: cost, expct: { at_most: 1 } }
  - { metric: cost }
  - { id: nothing }
`,
    'checks/b.yml': '- id: a\n',
    'checks/c.yml': 'checks:\n\t- id: a\n',
    'checks/c.test.yml': 'tests: []\n',
  });
  expect(places(loaded)).toEqual([
    'yaml_syntax 7:18',
    'comparison_sign 8:13',
    'duplicate_id 9:11',
    'unknown_key 9:17',
    'unknown_key 9:30',
    'missing_key 10:5',
    'missing_key 10:5',
    'missing_key 11:5',
    'wrong_type 1:1',
    'yaml_syntax 2:1',
  ]);
  expect(loaded.project.checks.map(({ id }) => id)).toEqual(['good']);
});

test('a mistake in an anchor is said once, however often it is used', () => {
  const text = 'x-a: &a { metric: cost, expect: { at_mots: 1 } }\nchecks: [{ id: a, <<: *a }, { id: b, <<: *a }]';
  expect(places(load({ 'checks/a.yml': text }))).toEqual(['unknown_key 1:35']);
});

test.each(['../up', '/root', 'a//b', 'a b', 'a\\b', '.hidden', 'a:b', 'a.', 'x'.repeat(121)])('%s is no id', (id) => {
  const text = JSON.stringify({ checks: [{ id, metric: 'cost', expect: { at_most: 1 } }] });
  expect(places(load({ 'checks/a.yml': text }))).toEqual(['invalid_id 1:18']);
});

test('a second document and another encoding are refused, not half read', () => {
  const text = checkWith()['checks/a.yml'];
  expect(places(load({ 'checks/a.yml': `${text}---\n${text}` }))).toEqual(['several_documents 6:1']);
  expect(places(load({ 'checks/a.yml': Buffer.from(`\ufeff${text}`, 'utf16le') }))).toEqual(['not_utf8']);
  expect(places(load({ 'checks/a.yml': Buffer.from(`${text}# café`, 'latin1') }))).toEqual(['not_utf8']);
});

describe('variables', () => {
  const files = {
    'lakegate.yml': `vars: { budget: 1.10, teams: [a, 007], owner: project }
targets:
  prod: { type: databricks, vars: { owner: target, only_prod: x } }`,
    ...checkWith(
      'expect: { at_most: $budget }',
      'owner: $owner',
      'labels: [$only_prod, $$budget, a $b, "$5"]',
      'where: { tag.team: $teams }',
    ),
  };

  test('come from the project, then the target, then the command line', () => {
    expect(only(files, { target: 'prod' })).toMatchObject({
      expect: { at_most: '1.10' },
      owner: 'target',
      labels: ['x', '$budget', 'a $b', '$5'],
      where: [{ tests: [oneOf('a', '007')] }],
    });
    expect(only(files, { target: 'prod', vars: { owner: 'flag', teams: 'x, y' } })).toMatchObject({
      owner: 'flag',
      where: [{ tests: [oneOf('x', 'y')] }],
    });
  });

  test('that only a real target sets are lent to the demo', () => {
    expect(only(files)).toMatchObject({ owner: 'project', labels: ['x', '$budget', 'a $b', '$5'] });
  });

  test('that are mistyped or empty on the command line are refused', () => {
    expect(load(files, { vars: { budgte: '1' } }).diagnostics).toMatchObject([
      { severity: 'error', hint: 'Did you mean budget?' },
    ]);
    expect(places(load(files, { vars: { budget: '' } }))).toEqual(['empty_value 3:24']);
  });
});
