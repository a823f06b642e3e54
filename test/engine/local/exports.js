import { folderWith } from '../../support/cli.js';
import { withLocalEngine } from '../../support/local.js';

export const USAGE_SQL = `SELECT workspace_id, usage_start_time, usage_date, usage_quantity, custom_tags, usage_metadata.job_id,
  product_features.is_serverless FROM system.billing.usage ORDER BY usage_start_time`;

/** What `USAGE_SQL` gives for every spelling of the export. */
export const CLEAN = [
  [
    '1234567890123456',
    '2027-01-02T09:00:00Z',
    '2027-01-02',
    '1234.123456789012345678',
    '{"team":"a;b,ü"}',
    '7',
    'true',
  ],
  ['1001', '2027-01-13T23:30:00Z', '2027-01-13', '-0.1', null, null, null],
];

export const HEADER = [
  'workspace_id',
  'usage_start_time',
  'usage_date',
  'usage_quantity',
  'custom_tags',
  'usage_metadata',
  'product_features',
];

export const CELLS = [
  [...CLEAN[0].slice(0, 5), '{"cluster_id":null,"job_id":"7"}', '{"is_serverless":true}'],
  [...CLEAN[1].slice(0, 4), 'null', 'null', 'null'],
];

/** `CELLS` with the given columns replaced, each by one value for each row. */
export const cellsWith = (changes) =>
  CELLS.map((row, index) => row.map((cell, column) => changes[HEADER[column]]?.[index] ?? cell));

export function csv(rows = CELLS, { header = HEADER, delimiter = ',' } = {}) {
  const quoted = (cell) => (/["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [header, ...rows].map((row) => `${row.map(quoted).join(delimiter)}\n`).join('');
}

export const OBJECTS = CELLS.map((row) =>
  Object.fromEntries(row.flatMap((cell, index) => (cell === 'null' ? [] : [[HEADER[index], cell]]))),
);

export const read = (path, sql = USAGE_SQL, options = {}) =>
  withLocalEngine({ kind: 'files', path, ...options }, async (run) => (await run(sql)).rows);

export const readFiles = (files, sql, options) => read(folderWith(files), sql, options);

/** The fault and the message of a promise that must be rejected. */
export const refusal = (reading) =>
  reading.then(
    (rows) => `not refused: ${JSON.stringify(rows)}`,
    (error) => `${error.fault}: ${error.message}`,
  );
