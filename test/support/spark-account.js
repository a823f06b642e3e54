import { renameSync } from 'node:fs';
import { folderWith } from './cli.js';
import { copyTo, withDuckdb, writeParquet } from './local.js';

const DAY = 86_400_000;

/** Today's midnight, since a warehouse's retention counts from the real clock. */
export const asOf = new Date().toISOString().slice(0, 10);

/** 23:00 UTC, which is the next day east of Greenwich. */
export const lateEvening = (daysAgo) => new Date(Date.parse(asOf) - (daysAgo - 1) * DAY - 3_600_000).toISOString();

const tenEvenings = Array.from({ length: 10 }, (_, index) => lateEvening(index + 1));
const sku = { cloud: 'AWS', sku_name: 'JOBS', usage_unit: 'DBU' };

/**
 * Ten days of 10 DBUs at 0.50, so 7 days are 70 DBUs and cost 35, and an audit event a day. There is no other table,
 * and usage lacks the column `product_features`, as it might on another cloud.
 */
export async function smallAccount() {
  const folder = await writeParquet(folderWith(), {
    'billing.usage': tenEvenings.map((time) => ({
      ...sku,
      usage_start_time: time,
      usage_end_time: time,
      usage_date: time.slice(0, 10),
      usage_quantity: '10',
      custom_tags: { team: 'web' },
    })),
    'billing.list_prices': [
      { ...sku, currency_code: 'USD', price_start_time: '2020-01-01', pricing: { effective_list: { default: '0.5' } } },
    ],
    'access.audit': tenEvenings.map((time) => ({ event_time: time, event_date: time.slice(0, 10) })),
  });
  const [usage, whole] = [`${folder}/billing/usage.parquet`, `${folderWith()}/usage.parquet`];
  renameSync(usage, whole);
  await withDuckdb((duckdb) => copyTo(duckdb, `SELECT * EXCLUDE (product_features) FROM '${whole}'`, usage));
  return folder;
}

export const budget = '{ id: budget, metric: cost, window: 7d, expect: { at_most: 40 } }';
export const denials = '{ id: denials, metric: denied_requests, window: 7d, expect: { equals: 0 } }';
export const cpu = '{ id: cpu, metric: cluster_cpu, window: 7d, expect: { at_least: 10% } }';

export const projectWith = (target, ...checks) =>
  folderWith({
    'lakegate.yml': `name: acme\ntargets:\n  prod: ${target}\n`,
    'checks/all.yml': `checks:\n${checks.map((check) => `  - ${check}\n`).join('')}`,
  });

/** As Unity Catalog words it. */
export const auditDenied = {
  sql: /access\W+audit/,
  error:
    "[INSUFFICIENT_PERMISSIONS] Insufficient privileges:\nUser does not have USE SCHEMA on Schema 'system.access'. SQLSTATE: 42501",
  sqlState: '42501',
};
