import { folderWith } from './cli.js';

export const AS_OF = ['--as-of', '2027-03-15T12:00:00Z'];

const later = (time, minutes) => new Date(Date.parse(time) + minutes * 60_000).toISOString();

const price = (sku_name, amount, usage_unit = 'DBU') => ({
  cloud: 'AWS',
  sku_name,
  usage_unit,
  currency_code: 'USD',
  price_start_time: '2013-01-01T00:00:00Z',
  pricing: { effective_list: { default: amount } },
});

/** An hour of usage. A DBU of JOBS costs 0.50, and a GB of EGRESS 0.10. */
export const usage = (start, usage_quantity, rest = {}) => ({
  workspace_id: '1',
  cloud: 'AWS',
  sku_name: 'JOBS',
  usage_unit: 'DBU',
  usage_start_time: `${start}:00:00Z`,
  usage_end_time: later(`${start}:00:00Z`, 60),
  usage_date: start.slice(0, 10),
  usage_quantity,
  ...rest,
});

export const slice = (start, minutes, rest) => ({
  workspace_id: '1',
  period_start_time: `${start}:00:00Z`,
  period_end_time: later(`${start}:00:00Z`, minutes),
  ...rest,
});

/** A project whose target is an export of these tables. */
export const exportOf = (tables, targetOptions = '') =>
  folderWith({
    'lakegate.yml': `name: acme\ntargets:\n  export: { type: files, path: export${targetOptions} }\n`,
    'export/billing/list_prices.jsonl': [price('JOBS', '0.5'), price('EGRESS', '0.1', 'GB')],
    ...Object.fromEntries(
      Object.entries(tables).map(([table, rows]) => [`export/${table.replace('.', '/')}.jsonl`, rows]),
    ),
  });
