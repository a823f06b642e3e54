import Big from 'big.js';
import { expect, test } from 'vitest';
import { billing, groupVerdicts, price, usage, verdict, verdicts } from '../support/account.js';

const WINDOW = { from: '2027-03-01', to: '2027-03-11' };

const formatChecks = (checks) =>
  Object.entries(checks)
    .map(([id, check]) => {
      const subject = check.sql ? {} : { metric: 'cost' };
      return `  - ${JSON.stringify({ id, ...subject, window: WINDOW, expect: { at_most: 1000 }, ...check })}\n`;
    })
    .join('');

const createSqlUsage = (time, quantity, more) =>
  usage(time, quantity, 'ml', { sku_name: 'SQL', billing_origin_product: 'SQL', ...more });

const sumValues = (items) => items.reduce((sum, { value }) => sum.plus(value), Big(0)).toFixed();

const PRICING = {
  rates: [
    { where: { sku: 'FIXED' }, unit_price: 0.11 },
    { where: { product: 'SQL' }, discount: '30%', from: '2026-02-01', to: '2027-03-05' },
    { discount: '23%' },
  ],
  report_currency: 'EUR',
  exchange_rates: [
    { from: '2027-01-01', rate: 0.92 },
    { from: '2027-03-08', rate: 0.9234 },
  ],
};

/** The as-of time is 2027-03-15 12:00, and the team `base` uses 1 DBU at 1 USD on each day from 1 January. */
export function definePricingTests(account) {
  // In EUR:
  //   base  7 × 0.77 × 0.92 + 3 × 0.77 × 0.9234                                  =   7.091854
  //   ml    0.7 × (100 × 0.7 × 0.92 + 450 × 0.77 × 0.92 + 400 × 0.77 × 0.9234)   = 467.31104
  //   web   (1000 × 0.11 + 1000 × 0.023 × 0.77) × 0.9234                         = 117.927414
  // At list price: 10 + 950 × 0.7 + 23 = 698 USD. FIXED has no list price.
  const contractTables = {
    ...billing(
      // The last hour of a rate ends on the next rate's first day.
      createSqlUsage('2027-03-04T23:00:00Z', 100),
      createSqlUsage('2027-03-05T00:00:00Z', 200),
      createSqlUsage('2027-03-05T00:00:00Z', -200, { record_type: 'RETRACTION', ingestion_date: '2027-03-12' }),
      createSqlUsage('2027-03-05T00:00:00Z', 150, { record_type: 'RESTATEMENT', ingestion_date: '2027-03-12' }),
      createSqlUsage('2027-03-07T23:00:00Z', 300),
      createSqlUsage('2027-03-08T00:00:00Z', 400),
      usage('2027-03-09T10:00:00Z', 1000, 'web', { sku_name: 'FIXED' }),
      usage('2027-03-09T10:00:00Z', 1000, 'web', { sku_name: 'STORAGE', billing_origin_product: null }),
    ),
    'billing.list_prices': [price(1), price(0.7, { sku_name: 'SQL' }), price(0.023, { sku_name: 'STORAGE' })],
  };

  test('totals are exact across a rate change, an exchange-rate change and a retraction', () =>
    account(contractTables, async ({ run }) => {
      const { by, stdout } = await run(
        formatChecks({
          total: { expect: { at_most: 500 } },
          teams: { by: ['tag.team'] },
          days: { by: ['day', 'sku'] },
          source: { sql: 'SELECT sum(cost) AS value FROM {{source "usage"}}' },
          listed: {
            sql: `SELECT sum(u.usage_quantity * p.pricing.effective_list.default) AS value
              FROM system.billing.usage u JOIN system.billing.list_prices p
              ON u.cloud = p.cloud AND u.sku_name = p.sku_name AND u.usage_end_time >= p.price_start_time
              AND (p.price_end_time IS NULL OR u.usage_end_time < p.price_end_time)`,
            allow_sql: ['price_unmatched'],
          },
        }),
        { target: { pricing: PRICING } },
      );
      expect(verdict(by.total)).toBe('fail 592.330308');
      expect(verdict(by.source)).toBe('pass 592.330308');
      expect(groupVerdicts(by.teams)).toEqual({ base: 'pass 7.091854', ml: 'pass 467.31104', web: 'pass 117.927414' });
      expect(sumValues(by.days.groups)).toBe('592.330308');
      expect(by.total).toMatchObject({ unit: 'EUR', evidence: { list_price: false } });
      expect(by.total.evidence.pricing).toEqual({
        basis: 'contract price',
        table_currency: 'USD',
        currency: 'EUR',
        spend: '592.330308',
        list_price_spend: '698',
      });
      expect(by.listed).toMatchObject({ value: '698', evidence: { list_price: true } });
      const text = stdout.replace(/\s+/g, ' ');
      expect(text).toContain('cost at contract price');
      expect(text).toContain('largest by product: SQL 467.31 EUR');
      expect(text).toContain('total 592.33 EUR (698.00 USD at list price)');
    }));

  test('usage without an exchange rate or an account price is a gap', () =>
    account(
      {
        ...contractTables,
        'billing.account_prices': [price(0, { sku_name: 'SQL', pricing: { default: '0.5' } })],
      },
      async ({ run }) => {
        const checks = formatChecks({ teams: { by: ['tag.team'], where: { sku: ['JOBS', 'SQL'] } } });
        const converted = await run(checks, {
          target: { pricing: { report_currency: 'EUR', exchange_rates: [{ from: '2027-03-08', rate: 2 }] } },
        });
        // 3 × 2 and 400 × 0.7 × 2.
        expect(groupVerdicts(converted.by.teams)).toEqual({
          base: 'inconclusive/unpriced_usage 6',
          ml: 'inconclusive/unpriced_usage 560',
        });
        expect(converted.by.teams.groups[0].message).toContain('No item of pricing.exchange_rates covers 2027-03-01');

        const { by, code } = await run(checks, {
          target: { pricing: { table: 'account_prices', rates: [{ where: { sku: 'SQLL' }, discount: '50%' }] } },
        });
        expect(code).toBe(3);
        // 950 × 0.5, and 950 × 0.7 + 10 at list price.
        expect(groupVerdicts(by.teams)).toEqual({
          base: expect.stringMatching(/^inconclusive\/unpriced_usage/),
          ml: 'pass 475',
        });
        expect(by.teams.groups[0].message).toContain('10 usage rows matched no USD account price: JOBS');
        expect(by.teams.evidence.pricing.list_price_spend).toBe('675');
        expect(by.teams.evidence.notes.join()).toMatch(/Rate 1 .* the SKU SQLL, .* Did you mean SQL\?/);
      },
    ));

  test('the cost of a job run has the rate of each usage row', () => {
    const metadata = { usage_metadata: { job_id: '7', job_run_id: '70', job_name: 'nightly' } };
    const runUsage = ['2027-03-07T23:00:00Z', '2027-03-08T00:00:00Z'].map((time) => usage(time, 100, 'ml', metadata));
    const slice = {
      workspace_id: '1',
      job_id: '7',
      run_id: '70',
      period_start_time: '2027-03-07T23:00:00Z',
      period_end_time: '2027-03-08T00:50:00Z',
      result_state: 'SUCCEEDED',
    };
    const job = { workspace_id: '1', job_id: '7', name: 'nightly', change_time: '2027-01-01T00:00:00Z' };
    const tables = { ...billing(runUsage), 'lakeflow.job_run_timeline': [slice], 'lakeflow.jobs': [job] };
    return account(tables, async ({ command }) => {
      const { stdout, stderr } = await command(['job-cost', '7', '--format', 'json'], { target: { pricing: PRICING } });
      expect(stderr).toBe('');
      // 77 × 0.92 + 77 × 0.9234.
      expect(JSON.parse(stdout)).toMatchObject({
        currency: 'EUR',
        jobs: [{ mean_cost: '141.9418', runs: [{ cost: '141.9418' }] }],
        evidence: { pricing: { basis: 'contract price', spend: '141.9418', list_price_spend: '200' } },
      });
    });
  });

  test('tag keys, aliases and defaults apply to filters, groups, shares, SQL and jobs', () => {
    const createUsage = (quantity, custom_tags, workspace_id = '1') =>
      usage('2027-03-09T10:00:00Z', quantity, null, { custom_tags, workspace_id });
    const createJob = (job_id, tags, workspace_id = '1') => ({
      workspace_id,
      job_id,
      name: `job-${job_id}`,
      tags,
      change_time: '2027-01-01T00:00:00Z',
    });
    const tables = {
      ...billing(
        createUsage(1, { team: 'growth' }),
        createUsage(2, { Team: ' Growth-Eng' }),
        createUsage(4, { team: ' ', squad: "it's {{growth}}" }, '1001'),
        createUsage(8, { team: 'web', squad: 'growth' }),
        createUsage(16, null, '1001'),
        createUsage(59, { env: 'prod' }),
      ),
      'lakeflow.jobs': [createJob('1', { squad: 'growth-eng' }), createJob('2', {}, '1001'), createJob('3', {})],
    };
    const tags = {
      team: {
        keys: ['team', 'squad'],
        aliases: { growth: ['growth-eng', "it's {{growth}}"] },
        defaults: [
          { where: { product: 'sql' }, value: 'analytics' },
          { where: { workspace_id: 1001 }, value: 'Finance' },
        ],
      },
    };
    return account(tables, async ({ run }) => {
      const { results, by } = await run(
        formatChecks({
          teams: { by: ['tag.team'], groups: [{ match: { 'tag.team': 'growth-eng' }, expect: { at_most: 6 } }] },
          source: {
            by: ['team'],
            sql: `SELECT custom_tags['team'] AS team, sum(cost) AS value FROM {{source "usage"}} GROUP BY 1`,
          },
          value: { where: { 'tag.team': 'growth' } },
          alias: { where: { 'tag.team': 'Growth-Eng' } },
          share: { metric: 'untagged_cost_share', with: { tags: ['Team'] }, expect: { at_most: '60%' } },
          jobs: { metric: 'job_count', by: ['tag.team'], window: undefined },
        }),
        { config: { tags } },
      );
      const expected = { base: 'pass 10', growth: 'pass 7', web: 'pass 8', finance: 'pass 16', null: 'pass 59' };
      expect(groupVerdicts(by.teams)).toEqual({ ...expected, growth: 'fail 7' });
      expect(groupVerdicts(by.source)).toEqual(expected);
      expect(verdicts(results)).toMatchObject({ value: 'pass 7', alias: 'pass 7', share: 'pass 59' });
      expect(groupVerdicts(by.jobs)).toEqual({ growth: 'pass 1', finance: 'pass 1', null: 'pass 1' });
    });
  });
}
