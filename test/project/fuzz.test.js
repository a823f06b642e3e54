import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src/diagnostics/format.ts';
import { loadTests } from '../../src/features/unit-test/load-tests.ts';
import { loadProject } from '../../src/project/load.ts';
import { parseYaml } from '../../src/project/yaml/parse.ts';
import { folderWith } from '../support/cli.js';

const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };

const FILES = {
  'lakegate.yml': `name: acme
vars: { budget: 4200, teams: [a, b] }
targets:
  prod: { type: databricks, warehouse_id: abc, retention_days: 400, statement_timeout: 10m }
  export:
    type: files
    path: ./export
`,
  'checks/a.yml': `x-base: &base { metric: cost, window: 30d }
checks:
  - id: a
    <<: *base
    where: { tag.team: $teams, sku: { not: { like: [A%] } }, job: null }
    by: [tag.team]
    expect: { between: [1, $budget] }
    groups:
      - { match: { tag.team: ml }, warn_if: { above: 1 } }
    waivers: [{ up_to: 5, until: 2027-02-28, reason: "Overlap" }]
  - use: compute/*
    exclude: [compute/idle-clusters]
  - id: b
    sql: |
      SELECT 1 AS value -- one
    expect: { equals: 0 }
`,
  'sources/a.yml': `source: mine
sql: SELECT * FROM {{table "a.b.c"}} JOIN {{source "usage"}} ON {{#if named}}{{param "p"}}{{/if}}
params: { p: { type: list, default: [a] } }
dimensions: { d: { key: [a, b], label: c }, e: e }
measures: { m: { percentile: x, at: 0.5 } }
metrics:
  x: { ratio: [m, [m, m]], unit: percent, gaps: { not_visible: { measure: m, by: d } } }
`,
  'tables/a.yml': `tables:
  - { table: a.b.c, kind: events, retention_days: 9, time_column: t, key: [t], columns: { t: TIMESTAMP } }
`,
  'tests/a.test.yml': `as_of: 2027-01-01
tests:
  - name: one
    check: a
    set: { where: { sku: B } }
    evidence: { billing.usage: { earliest: 2026-12-01 }, access.audit: unavailable }
    given:
      billing.usage: [{ usage_metadata: { job_id: 1 }, custom_tags: { a: "" }, cloud: null }]
    expect: { status: fail, groups: [{ match: { tag.team: ml }, value: null }] }
`,
};

const PIECES = [
  ...'{}[],:-?|>"\'#&*!%@`$\\\t\n\r\0\u00a0\ufeff😀',
  ...['', ': ', '\n  ', '\n---\n', '{{', '}}', '<<: ', '*base', '&base ', '!!str ', '? ', 'null', '""', '[]', '{}'],
  ...['[[a]]', '{ a: b }', '__proto__', 'constructor', '$budget', '$teams', '1e999', '-1', 'use', 'sql', '"*"'],
];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 4 });

function edited(text, changes) {
  const tokens = text.split(/(?<=[^\w$.%/])|(?=[^\w$.%/])/);
  for (const [at, removed, piece] of changes) tokens.splice(at % tokens.length, removed, piece);
  return tokens.join('');
}

test.each(Object.keys(FILES))('no edit of %s crashes the loader or garbles a message', async (path) => {
  const options = { directory: folderWith(FILES), target: 'demo' };
  const load = () => (path.startsWith('tests') ? loadTests(options) : loadProject(options));
  expect(formatDiagnostics(load().diagnostics)).toBe('');
  const property = fc.property(edits, (changes) => {
    writeFileSync(join(options.directory, path), edited(FILES[path], changes));
    const { project, diagnostics } = load();
    expect(project !== undefined || diagnostics.length > 0).toBe(true);
    expect(formatDiagnostics(diagnostics)).not.toMatch(/undefined|\[object|NaN/);
    for (const { span } of diagnostics.filter(({ span }) => span))
      expect(span.start >= 0 && span.start <= span.file.text.length).toBe(true);
  });
  await fc.assert(property, settings);
});

test('any text comes back from quotes as it went in', async () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    const node = parseYaml({ path: 'a.yml', text: `a: ${JSON.stringify(text)}` }, []);
    expect(node.entries.get('a').value.text).toBe(text);
  });
  await fc.assert(property, settings);
});
