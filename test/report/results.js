/** Builders of results documents, with a healthy budget as the default. */

const usage = {
  name: 'system.billing.usage',
  readable: true,
  earliest: '2026-03-20T00:00:00Z',
  latest: '2027-03-19T18:00:00Z',
  retention_days: 365,
  scope: 'global',
  preview: false,
};

export const evidence = (more = {}) => ({
  tables: [usage],
  unpriced_rows: 0,
  list_price: true,
  reproducible_until: '2028-02-29',
  notes: [],
  ...more,
});

const healthy = {
  status: 'pass',
  reason: null,
  value: '3100',
  expect: { at_most: '4200' },
  headroom: '1100',
  blocking: false,
};

export const breach = { status: 'fail', value: '4320.554', headroom: '-120.554', blocking: true };

export const unjudged = (reason, message) => ({
  status: 'inconclusive',
  reason,
  message,
  value: null,
  headroom: undefined,
  blocking: reason !== 'too_early',
});

export const check = (id, more = {}) => ({
  ...healthy,
  id,
  labels: [],
  severity: 'error',
  location: { file: 'checks/cost.yml', line: 2 },
  definition: 'd',
  metric: 'cost',
  unit: 'USD',
  window: {
    name: 'month_to_date',
    from: '2027-03-01T00:00:00Z',
    to: '2027-03-20T06:00:00Z',
    recorded_through: '2027-03-19T18:00:00Z',
  },
  evidence: evidence(),
  ...more,
});

export const group = (team, more = {}) => ({ ...healthy, key: { 'tag.team': team }, fingerprint: `${team}`, ...more });

/** `groups` come worst first, as the judge gives them. */
export const grouped = (id, groups, more = {}) =>
  check(id, {
    status: groups[0].status,
    reason: groups[0].reason,
    message: groups[0].message,
    blocking: groups.some(({ blocking }) => blocking),
    value: null,
    headroom: undefined,
    by: ['tag.team'],
    groups,
    ...more,
  });

export function results(checks, more = {}) {
  const blocking = checks.flatMap((each) => each.groups ?? [each]).filter((outcome) => outcome.blocking);
  return {
    version: 1,
    project: 'acme',
    target: 'prod',
    synthetic: false,
    as_of: '2027-03-20T06:00:00Z',
    run_at: '2027-03-20T06:05:00Z',
    duration_ms: 1234,
    statements: 3,
    identities: 'masked',
    exit_code: blocking.some(({ status }) => status === 'fail') ? 1 : blocking.length > 0 ? 3 : 0,
    checks,
    ...more,
  };
}

const NO_GRANT =
  'system.access.audit cannot be read. Ask an admin to run:\nGRANT USE CATALOG ON CATALOG system TO `<principal>`;';

/** One of everything that a report must show. */
export const eventful = results(
  [
    check('finance-budget', {
      ...breach,
      change: 'new',
      description: 'Finance stays inside its monthly budget',
      where: 'tag.domain = finance',
      owner: 'finance-platform',
      runbook: 'Look at cost by job first: https://wiki.example.com/cost_runbook',
      forecast: '7050.1',
      contributors: [
        { dimension: 'product', name: 'JOBS', value: '3000', share: '69.4356' },
        { dimension: 'product', name: 'SQL', value: '1320.554', share: '30.5644' },
      ],
      waivers: [{ match: {}, until: '2027-02-28', reason: 'Year-end close', state: 'expired' }],
    }),
    grouped(
      'team-budgets',
      [
        group('ml', { ...breach, value: '9000', headroom: '-4800', blocking: false, change: 'standing' }),
        group('web', { ...breach, status: 'waived', blocking: false }),
        group(null),
      ],
      {
        waivers: [
          { match: { 'tag.team': 'web' }, up_to: '5000', until: '2027-04-30', reason: 'Migration', state: 'applied' },
        ],
        not_judged: [{ key: { 'tag.team': 'interns' }, why: '2 rows, under min_rows' }],
      },
    ),
    ...['night-grants', 'denied-requests'].map((id) =>
      check(id, {
        ...unjudged('schema_unavailable', NO_GRANT),
        change: 'new',
        evidence: evidence({ list_price: false }),
      }),
    ),
    check('spend-spike', {
      status: 'warn',
      unit: 'percent',
      value: '20',
      headroom: '5',
      expect: { at_most: '25' },
      warn_if: { above: '15' },
      current: '1200',
      baseline: '1000',
      comparison: {
        kind: 'previous_period',
        unit: 'USD',
        periods: [{ from: '2027-02-01T00:00:00Z', to: '2027-02-19T18:00:00Z' }],
        per_day: false,
      },
      sample: { columns: ['sku', 'cost'], rows: [['PREMIUM_SQL', '812.5']] },
    }),
    check('forecast', unjudged('too_early', 'The month has under seven settled days.')),
    check('sales-budget', {
      forecast: '4900',
      waivers: [{ match: {}, until: '2027-12-31', reason: 'Launch', state: 'unused' }],
      caveats: [{ reason: 'unpriced_usage', accepted: true, message: 'NEW_SKU has no price.' }],
      evidence: evidence({ unpriced_rows: 12, notes: ['Tags cannot be added to past usage.'] }),
    }),
    check('full-refreshes', {
      metric: 'pipeline_full_refreshes',
      unit: 'count',
      value: '0',
      headroom: '0',
      expect: { equals: '0' },
      reading: 'none_recorded',
      evidence: evidence({ list_price: false }),
    }),
  ],
  {
    target: 'demo',
    synthetic: true,
    previous: {
      as_of: '2027-03-19T06:00:00Z',
      resolved: [
        {
          check: 'sales-budget',
          unit: 'USD',
          was: { status: 'fail', value: '4500' },
          now: { status: 'pass', value: '3100' },
          definition_changed: false,
        },
      ],
    },
  },
);
