import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, lakegate } from './cli.js';
import { writeParquet } from './local.js';

export const [HOUR, DAY] = [3_600_000, 86_400_000];

/** A Monday at noon. */
export const AS_OF = '2027-03-15T12:00:00Z';

const iso = (time) => new Date(time).toISOString();

/** The given hour of each day from `first` to `last`. */
export const eachDay = (first, last, hour = 6) =>
  Array.from({ length: (Date.parse(last) - Date.parse(first)) / DAY + 1 }, (_, day) =>
    iso(Date.parse(first) + day * DAY + hour * HOUR),
  );

/** An hour of usage that starts at `time`. */
export const usage = (time, quantity, team, more = {}) => ({
  workspace_id: '1',
  cloud: 'AWS',
  sku_name: 'JOBS',
  usage_unit: 'DBU',
  record_type: 'ORIGINAL',
  billing_origin_product: 'JOBS',
  usage_start_time: iso(time),
  usage_end_time: iso(Date.parse(time) + HOUR),
  usage_quantity: String(quantity),
  custom_tags: team ? { team } : {},
  ...more,
});

export const price = (amount, more = {}) => ({
  cloud: 'AWS',
  sku_name: 'JOBS',
  usage_unit: 'DBU',
  currency_code: 'USD',
  price_start_time: '2013-01-01T00:00:00Z',
  pricing: { default: '99', effective_list: { default: String(amount) } },
  ...more,
});

/** 1 USD a day for the team `base`, from January to the as-of day: a feed that is alive and long enough. */
export const steadyUsage = eachDay('2027-01-01', '2027-03-15').map((time) => usage(time, 1, 'base'));

export const billing = (...rows) => ({
  'billing.usage': [...steadyUsage, ...rows.flat()],
  'billing.list_prices': [price(1)],
});

export const audit = (time, action_name, request_params = {}, email = 'analyst-1@example.com') => ({
  workspace_id: '0',
  event_time: iso(time),
  service_name: 'unityCatalog',
  action_name,
  request_params,
  user_identity: { email },
  response: { status_code: '200' },
});

/** Parquet files read by DuckDB. `test/spark` has the same over Spark. */
export const onFiles = async (folder) => ({ target: { type: 'files', path: folder }, env: {}, close() {} });

/**
 * Gives `account(tables, work)`, which serves the rows as Parquet through `engine` and lends `work` a way to run the
 * built binary on them: `run(checks, options)` gives the exit code, the output, and the results with `by[id]`.
 */
export const accountsOn = (engine) => async (tables, work) => {
  const served = await engine(await writeParquet(folderWith(), tables));
  async function command(
    args,
    { checks = '', asOf = AS_OF, target = {}, config = {}, env = {}, files = {}, input } = {},
  ) {
    const cwd = folderWith({
      'lakegate.yml': JSON.stringify({ name: 'acme', ...config, targets: { prod: { ...served.target, ...target } } }),
      'checks/all.yml': `checks:\n${checks}`,
      ...files,
    });
    const done = await lakegate([...args, '--as-of', asOf], { cwd, env: { ...served.env, ...env }, input });
    return { ...done, cwd, read: (path) => readFileSync(join(cwd, path), 'utf8') };
  }
  async function run(checks, { args = [], ...options } = {}) {
    const done = await command(['run', '--json', 'out.json', '--junit', 'out.xml', '--markdown', 'out.md', ...args], {
      ...options,
      checks,
    });
    if (!existsSync(join(done.cwd, 'out.json'))) throw new Error(`Exit ${done.code}: ${done.stderr}`);
    const results = JSON.parse(done.read('out.json'));
    return { ...done, results, by: Object.fromEntries(results.checks.map((check) => [check.id, check])) };
  }
  try {
    return await work({ run, command, served });
  } finally {
    await served.close();
  }
};

/** `status`, `status/reason` and the value, as one word to compare: `pass 12.5`, `inconclusive/too_early null`. */
export const verdict = ({ status, reason, value }) => `${status}${reason ? `/${reason}` : ''} ${value}`;

export const verdicts = ({ checks }) => Object.fromEntries(checks.map((check) => [check.id, verdict(check)]));

export const groupVerdicts = ({ groups }) =>
  Object.fromEntries(groups.map((group) => [Object.values(group.key).map(String).join(' '), verdict(group)]));
