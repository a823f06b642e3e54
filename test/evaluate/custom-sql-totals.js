import { expect, test } from 'vitest';
import { billing, eachDay, groupVerdicts, price, usage, verdicts } from '../support/account.js';

const USAGE = 'system.billing.usage';
const SUM_COST = 'sum(u.usage_quantity * p.pricing.effective_list.default) AS value';

export const createPriceJoin = (join) => `FROM ${USAGE} u ${join} system.billing.list_prices p
  ON u.cloud = p.cloud AND u.sku_name = p.sku_name AND u.usage_end_time >= p.price_start_time
  AND (p.price_end_time IS NULL OR u.usage_end_time < p.price_end_time)`;

const formatChecks = (checks) =>
  Object.entries(checks)
    .map(([id, check]) => `  - ${JSON.stringify({ id, window: '7d', expect: { at_most: 100 }, ...check })}\n`)
    .join('');

/** The as-of time is 2027-03-15 12:00, and the team `base` uses 1 DBU at 06:00 on each day from 1 January. */
export function defineCustomSqlTotalTests(account) {
  test("a query's own time logic selects its rows", () =>
    account(
      billing(usage('2027-01-20T10:00:00Z', 5, 'retired'), usage('2027-03-16T10:00:00Z', 900, 'base')),
      async ({ run }) => {
        const findStaleTeams = (days) =>
          `SELECT custom_tags['team'] FROM ${USAGE} GROUP BY ALL HAVING max(usage_date) < current_date - ${days}`;
        const { results, by } = await run(
          formatChecks({
            'first-day': {
              sql: `SELECT sum(usage_quantity) AS value FROM ${USAGE} WHERE usage_date >= current_date - 7`,
            },
            source: { sql: 'SELECT sum(cost) AS value FROM {{source "usage"}} WHERE usage_date >= current_date - 7' },
            retention: { window: 'retention', sql: `SELECT sum(usage_quantity) AS value FROM ${USAGE}` },
            metric: { window: 'retention', metric: 'cost' },
            stale: { window: 'retention', failing_rows: findStaleTeams(30), expect: { equals: 0 } },
            'short-history': { window: 'retention', failing_rows: findStaleTeams(90), expect: { equals: 0 } },
            days: {
              by: ['day'],
              expect: { at_least: 1 },
              sql: `SELECT usage_date AS day, count(*) AS value FROM ${USAGE} WHERE usage_date BETWEEN current_date - 4 AND current_date - 3 GROUP BY 1`,
            },
          }),
        );
        expect(verdicts(results)).toMatchObject({
          'first-day': 'pass 8',
          source: 'pass 8',
          retention: 'pass 79',
          metric: 'pass 79',
          stale: 'fail 1',
          'short-history': expect.stringMatching(/^inconclusive\/history_too_short/),
        });
        expect(groupVerdicts(by.days)).toEqual({ '2027-03-11': 'pass 1', '2027-03-12': 'pass 1' });
      },
    ));

  test("prices are read in the target's currency, unless the query tests currency_code", () =>
    account(
      { ...billing(), 'billing.list_prices': [price(1), price(3, { currency_code: 'EUR' })] },
      async ({ run, command }) => {
        const { results } = await run(
          formatChecks({
            left: { sql: `SELECT ${SUM_COST} ${createPriceJoin('LEFT JOIN')}` },
            inner: { sql: `SELECT ${SUM_COST} ${createPriceJoin('JOIN')}` },
            both: {
              sql: `SELECT (SELECT ${SUM_COST} ${createPriceJoin('JOIN')})
                + (SELECT ${SUM_COST} ${createPriceJoin('JOIN')} AND p.currency_code = 'EUR') AS value`,
            },
            aliased: {
              sql: `WITH prices AS (SELECT * FROM system.billing.list_prices), labelled AS (SELECT *, currency_code AS code FROM prices)
                SELECT ${SUM_COST} ${createPriceJoin('JOIN').replace('system.billing.list_prices', 'labelled')} WHERE code = 'EUR'`,
            },
            euros: { sql: `SELECT ${SUM_COST} ${createPriceJoin('JOIN')} AND p.currency_code = 'EUR'` },
          }),
        );
        expect(verdicts(results)).toEqual({
          left: 'pass 7',
          inner: 'pass 7',
          both: 'pass 28',
          aliased: 'pass 21',
          euros: 'pass 21',
        });
        const { stdout } = await command(['query', '--format', 'csv', `SELECT ${SUM_COST} ${createPriceJoin('JOIN')}`]);
        expect(stdout.trim().split(/\s+/)).toEqual(['value', '74']);
      },
    ));

  test('the price guard counts the usage that a join drops, whatever the query counts', () =>
    account(billing(usage('2027-03-08T03:00:00Z', 5, 'web', { sku_name: 'NEW_SKU' })), async ({ run }) => {
      const select = `SELECT ${SUM_COST}, count_if(p.sku_name IS NULL) AS unpriced_rows`;
      const { results } = await run(
        formatChecks({
          'first-day': { sql: `${select} ${createPriceJoin('JOIN')} WHERE usage_date >= current_date - 7` },
          filtered: { window: '9d', sql: `${select} ${createPriceJoin('LEFT JOIN')} WHERE p.currency_code = 'USD'` },
          allowed: {
            window: '9d',
            allow_sql: ['price_unmatched'],
            sql: `SELECT ${SUM_COST} ${createPriceJoin('JOIN')}`,
          },
        }),
      );
      expect(verdicts(results)).toEqual({
        'first-day': 'inconclusive/unpriced_usage 8',
        filtered: 'inconclusive/unpriced_usage 9',
        allowed: 'pass 9',
      });
    }));

  test('a literal that is compared with a tag or a dimension is verified', () =>
    account(billing(usage('2027-01-02T10:00:00Z', 5, 'retired')), async ({ run }) => {
      const sumWhere = (condition) => ({
        sql: `SELECT coalesce(sum(usage_quantity), 0) AS value FROM ${USAGE} WHERE ${condition}`,
      });
      const { results, by } = await run(
        formatChecks({
          typo: sumWhere("custom_tags['team'] = 'bse'"),
          key: sumWhere("custom_tags.tem = 'base'"),
          'letter-case': sumWhere("custom_tags['team'] = 'Base'"),
          folded: sumWhere("upper(custom_tags['team']) = 'BASE'"),
          member: sumWhere("billing_origin_product IN ('JOBS', 'SQLL')"),
          documented: sumWhere("billing_origin_product = 'SQL'"),
          retired: sumWhere("custom_tags['team'] = 'retired'"),
          excluded: sumWhere("custom_tags['team'] <> 'x' AND sku_name NOT IN ('y') AND NOT (cloud = 'z')"),
          wildcard: sumWhere("'ALL' = 'ALL' OR workspace_id = 'ALL'"),
          template: sumWhere("custom_tags['team'] = concat('ba', 'se') AND custom_tags['{a}'] = '{{1}}'"),
          job: sumWhere("usage_metadata.job_id = '404'"),
          breach: { ...sumWhere("custom_tags['team'] IN ('base', 'bse')"), expect: { at_most: 1 } },
          'case-in-cte': {
            sql: `WITH u AS (SELECT custom_tags['team'] AS team, cost FROM {{source "usage"}})
              SELECT sum(CASE team WHEN 'bse' THEN cost ELSE 0 END) AS value FROM u`,
          },
        }),
      );
      const unknown = 'inconclusive/no_matching_rows';
      expect(verdicts(results)).toEqual({
        typo: `${unknown} null`,
        key: `${unknown} null`,
        'letter-case': `${unknown} null`,
        folded: 'pass 7',
        member: `${unknown} 7`,
        documented: 'pass 0',
        retired: 'pass 0',
        excluded: 'pass 7',
        wildcard: 'pass 7',
        template: `${unknown} null`,
        job: 'inconclusive/unknown_object null',
        breach: 'fail 7',
        'case-in-cte': `${unknown} null`,
      });
      expect(by.typo.message).toContain('Nearest values of tag.team: base');
    }));

  test('a literal is verified under coalesce, a case function and a pattern', () =>
    account(billing(), async ({ run }) => {
      const unknown = 'inconclusive/no_matching_rows null';
      const expected = {
        "coalesce(custom_tags['team'], 'none') = 'bse'": unknown,
        "coalesce(custom_tags['team'], 'none') = 'none'": 'pass 0',
        "nvl(lower(trim(custom_tags['team'])), '') = 'base'": 'pass 7',
        "coalesce(custom_tags['owner'], custom_tags['team'], 'none') = 'base'": 'pass 7',
        "coalesce(custom_tags['owner'], custom_tags['team'], 'none') = 'bse'": unknown,
        "coalesce(custom_tags['owner'], left(sku_name, 0) || 'x') = 'x'": 'pass 7',
        "custom_tags['team'] IS NOT NULL": 'pass 7',
        "custom_tags['tem'] IS NOT NULL": unknown,
        "map_contains_key(custom_tags, 'tem')": unknown,
        "array_contains(array('JBOS'), billing_origin_product)": unknown,
        "lower(custom_tags['team']) = 'Base'": unknown,
        "lower(custom_tags['Team']) = 'base'": unknown,
        "custom_tags['team'] ILIKE 'BA%'": 'pass 7',
        "custom_tags['team'] ILIKE 'BS%'": unknown,
        "startswith(custom_tags['team'], 'b_')": unknown,
        "lower(billing_origin_product) = 'sql'": 'pass 0',
        "lower(billing_origin_product) = 'sqll'": unknown,
        "lower(billing_origin_product) = 'JOBS'": unknown,
        "sku_name LIKE '%JOBS%'": 'pass 7',
        "sku_name LIKE '%jobs%'": unknown,
        "lower(sku_name) LIKE '%jobs%'": 'pass 7',
        "sku_name ILIKE '%Jbos%'": unknown,
        "contains(sku_name, 'JBOS')": unknown,
        "CASE WHEN sku_name LIKE '%GPU%' THEN 'gpu' ELSE 'cpu' END IS NOT NULL": 'pass 7',
      };
      const conditions = Object.keys(expected);
      const checks = conditions.map((condition, index) => [
        `c${index}`,
        { sql: `SELECT coalesce(sum(usage_quantity), 0) AS value FROM ${USAGE} WHERE ${condition}` },
      ]);
      const actual = verdicts((await run(formatChecks(Object.fromEntries(checks)))).results);
      expect(Object.fromEntries(conditions.map((condition, index) => [condition, actual[`c${index}`]]))).toEqual(
        expected,
      );
    }));

  test('a freshness query under window: retention reads the newest row, however old', () =>
    account(billing(usage('2027-01-20T10:00:00Z', 5, 'retired')), async ({ run }) => {
      const createAgeCheck = (team, newest) => ({
        window: 'retention',
        expect: { at_most: 2 },
        sql: `SELECT coalesce(datediff(current_date, ${newest}), 0) AS value FROM ${USAGE} WHERE custom_tags['team'] = '${team}'`,
      });
      const { results } = await run(
        formatChecks({
          fresh: createAgeCheck('base', 'max(usage_date)'),
          stale: createAgeCheck('retired', 'max(usage_date)'),
          collected: createAgeCheck('retired', 'array_max(collect_list(usage_date))'),
        }),
      );
      // From 20 January to 15 March: 11 + 28 + 15 days.
      expect(verdicts(results)).toEqual({ fresh: 'pass 0', stale: 'fail 54', collected: 'fail 54' });
    }));

  test("a sample starts with the failing groups' rows", () => {
    const passingRows = Array.from({ length: 30 }, (_, index) => usage('2027-03-12T10:00:00Z', 1, `a${index}`));
    const failingRows = eachDay('2027-03-09', '2027-03-14').flatMap((time) => [
      usage(time, 50, 'z'),
      usage(time, 50, 'z'),
    ]);
    return account(billing(passingRows, failingRows), async ({ run }) => {
      const team = "custom_tags['team'] AS team";
      const { by } = await run(
        formatChecks({
          rows: { by: ['team'], expect: { at_most: 10 }, failing_rows: `SELECT ${team} FROM ${USAGE}` },
          values: {
            by: ['team'],
            sql: `SELECT ${team}, sum(usage_quantity) AS value, count(*) AS records FROM ${USAGE} GROUP BY 1 ORDER BY 1`,
          },
        }),
      );
      expect(by.rows.sample.rows.slice(0, 4).flat()).toEqual(['z', 'z', 'z', 'a0']);
      expect(by.values.sample.rows[0]).toEqual(['z', '600', '12']);
    });
  });
}
