import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { query, run } from '../../../dist/index.js';
import { DAY, HOUR, price, usage } from '../../support/account.js';
import { folderWith } from '../../support/cli.js';
import { writeParquet } from '../../support/local.js';

const FIRST_ROW = Date.parse('2026-09-01T00:00:00Z');
const CONDITIONS_PER_RUN = 12;

// Each row has a different quantity, so that a sum identifies the rows that a query read.
const rows = Array.from({ length: 1000 }, (_, index) =>
  usage(new Date(FIRST_ROW + index * 5 * HOUR).toISOString(), 1000 + index, 'base'),
);

const formatDate = (instant) => new Date(instant).toISOString().slice(0, 10);

const createTests = (asOf) =>
  fc
    .tuple(fc.integer({ min: 0, max: 45 }), fc.constantFrom('>=', '>=', '>', '>', '=', '<', '<='))
    .chain(([days, operator]) =>
      fc.constantFrom(
        `usage_date ${operator} current_date - ${days}`,
        `usage_date ${operator} '${formatDate(asOf - days * DAY)}'`,
        `usage_start_time ${operator} now() - INTERVAL ${days * 23} HOURS`,
        `usage_end_time ${operator} date_sub(current_date, ${days})`,
        `${days} ${operator} datediff(current_date, usage_date)`,
        `${days / 30} ${operator} months_between(current_date, usage_date)`,
        `unix_timestamp(usage_start_time) ${operator} unix_timestamp() - ${days} * 86400`,
        `date_trunc('WEEK', usage_date) ${operator} date_trunc('WEEK', current_date - ${days})`,
        `date_format(usage_date, 'yyyy-MM') ${operator} date_format(current_date - ${days}, 'yyyy-MM')`,
        `date(from_utc_timestamp(usage_start_time, 'Asia/Tokyo')) ${operator} current_date - ${days}`,
        `usage_date BETWEEN current_date - ${days} AND current_date - ${Math.floor(days / 3)}`,
        `year(usage_date) = year(current_date) AND month(usage_date) ${operator} month(current_date)`,
      ),
    );

function createQueries(asOf) {
  const tests = createTests(asOf);
  const conditions = fc.oneof(
    { weight: 4, arbitrary: tests },
    tests.map((condition) => `NOT (${condition})`),
    tests.map((condition) => `(${condition}) AND hour(usage_start_time) < 12`),
    tests.map((condition) => `(${condition}) OR usage_quantity % 7 = 0`),
    fc.tuple(tests, fc.constantFrom('AND', 'OR'), tests).map(([a, operator, b]) => `(${a}) ${operator} (${b})`),
  );
  const relations = fc.constantFrom('system.billing.usage', '{{source "usage"}}');
  return fc
    .tuple(conditions, relations)
    .chain(([condition, relation]) =>
      fc.constantFrom(
        `SELECT sum(usage_quantity) AS value FROM ${relation} WHERE ${condition}`,
        `WITH u AS (SELECT * FROM ${relation}) SELECT sum(usage_quantity) AS value FROM u WHERE ${condition}`,
        `SELECT sum(CASE WHEN ${condition} THEN usage_quantity END) AS value FROM ${relation}`,
      ),
    );
}

const windows = fc.constantFrom('7d', '30d', '50d', '90d', 'month_to_date', 'last_month', 'retention');
const scenarios = fc.integer({ min: 0, max: 60 * 24 * 4 }).chain((quarterHours) => {
  const asOf = Date.parse('2026-12-10T00:00:00Z') + (quarterHours * HOUR) / 4;
  const length = { minLength: CONDITIONS_PER_RUN, maxLength: CONDITIONS_PER_RUN };
  return fc.tuple(fc.constant(asOf), fc.array(fc.tuple(createQueries(asOf), windows), length));
});

test('a query with time logic gives the value that `query` gives, or is refused with a fix', async () => {
  const counts = { evaluated: 0, refused: 0 };
  async function assertInvariant([asOfInstant, cases]) {
    // `query` also reads events at or after the as-of time, so there are none.
    const path = await writeParquet(folderWith(), {
      'billing.usage': rows.filter((row) => Date.parse(row.usage_start_time) < asOfInstant),
      'billing.list_prices': [price(1)],
    });
    const createOptions = (checks) => ({
      asOf: new Date(asOfInstant),
      project: folderWith({
        'lakegate.yml': JSON.stringify({ name: 'acme', targets: { prod: { type: 'files', path } } }),
        ...Object.fromEntries(checks.map((check) => [`checks/${check.id}.yml`, JSON.stringify({ checks: [check] })])),
      }),
    });
    const checks = cases.map(([sql, window], index) => ({ id: `c${index}`, sql, window, expect: { at_most: 1 } }));
    const diagnostics = await run(createOptions(checks)).then(
      () => [],
      (error) => error.diagnostics ?? Promise.reject(error),
    );
    for (const { code, hint } of diagnostics) {
      expect(code).toMatch(/^(lookback_past_window|rows_outside_window|past_retention)$/);
      expect(hint).toBeTruthy();
    }
    const accepted = checks.filter(({ id }) => !diagnostics.some(({ span }) => span.file.path === `checks/${id}.yml`));
    counts.refused += checks.length - accepted.length;
    counts.evaluated += accepted.length;
    if (accepted.length === 0) return;

    const options = createOptions(accepted);
    const results = await run(options);
    const expected = await query({ ...options, sql: `SELECT ${accepted.map(({ sql }) => `(${sql})`).join(', ')}` });
    const actual = accepted.map(({ id }) => results.checks.find((check) => check.id === id).value);
    expect(actual).toEqual(expected.rows[0]);
  }
  await fc.assert(fc.asyncProperty(scenarios, assertInvariant), { seed: 14, numRuns: 10, endOnFailure: true });
  // Refusing every query would also satisfy the invariant.
  expect(counts.evaluated).toBeGreaterThan(35);
  expect(counts.refused).toBeGreaterThan(35);
});
