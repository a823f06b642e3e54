import { audit, eachDay, price, usage } from '../support/account.js';

export const ACCOUNT_ID = '7b1e4c90-52d3-4f6a-8e07-3c9a1d5b2f48';
export const TOKEN = `dapi${'0123456789abcdef'.repeat(2)}`;

const DAYS = eachDay('2027-02-01', '2027-03-15');

const createDailyUsage = (quantity, user, jobId, jobName, custom_tags) =>
  DAYS.map((time) =>
    usage(time, quantity, undefined, {
      custom_tags,
      identity_metadata: { run_as: user },
      usage_metadata: { job_id: jobId, job_name: jobName },
    }),
  );

const createStatement = (start_time, statement_text, columns) => ({
  workspace_id: '1',
  start_time,
  statement_text,
  execution_status: 'FINISHED',
  ...columns,
});

/** Each 7-day window has 70 USD for analyst 1, 140 USD for analyst 2, and 35 USD each for two more jobs. */
export function createTables(account_id = ACCOUNT_ID) {
  const tables = {
    'billing.usage': [
      createDailyUsage(10, 'analyst-1@example.com', '1', '[dev analyst_one] etl', {
        team: 'Finance',
        Owner: 'Analyst One',
        creator: 'Analyst-1@example.com',
      }),
      createDailyUsage(20, 'analyst-2@example.com', '2', '[dev analyst_two] etl', { team: 'ML', Owner: 'Analyst Two' }),
      createDailyUsage(5, 'analyst-1@example.com', '3', "Analyst van One's Cluster", { team: 'FINANCE' }),
      createDailyUsage(5, 'analyst-2@example.com', '4', 'dev_analyst_two_scoring', { team: 'ML', dev: 'analyst_two' }),
    ].flat(),
    'billing.list_prices': [price(1)],
    'access.audit': [
      ...DAYS.map((time) => audit(time, 'getTable')),
      audit('2027-03-12T02:00:00Z', 'runCommand', {
        commandText: 'connect(password="literal-one", pin=98765)',
        path: '/Users/analyst_one/notebook',
        header: TOKEN,
      }),
    ],
    'query.history': [
      ...DAYS.map((time) => createStatement(time, 'SELECT 1')),
      createStatement('2027-03-12T03:00:00Z', 'SELECT * FROM csv.`s3://raw/in?key=literal-two`'),
      ...['three', 'four'].map((suffix) =>
        createStatement('2027-03-12T04:00:00Z', `CREATE CONNECTION pg OPTIONS (password 'literal-${suffix}')`, {
          execution_status: 'FAILED',
          error_message: `The server doesn't accept 'literal-${suffix}'`,
        }),
      ),
    ],
    'information_schema.tables': [
      {
        table_catalog: 'prod',
        table_schema: 'sales',
        table_name: 'orders',
        table_type: 'MANAGED',
        table_owner: 'analyst-1@example.com',
      },
    ],
  };
  const addAccountId = (name, row) => (name.startsWith('information_schema') ? row : { ...row, account_id });
  return Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [name, rows.map((row) => addAccountId(name, row))]),
  );
}

/** Text of `createTables` that masked output must not contain. */
export const NAMES = /analyst.{1,2}(one|two|van|[12]@)/i;
export const SECRETS = new RegExp(`literal.{1,2}(one|two|three|four)|98765|${TOKEN}|${ACCOUNT_ID}`);
