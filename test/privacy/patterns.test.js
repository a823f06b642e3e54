import { expect, test } from 'vitest';
import { markColumnValue, markTagValue } from '../../src/catalog/personal-columns.ts';
import { markNamesInValue } from '../../src/model/embedded-names.ts';
import { redactFreeText, redactTokens } from '../../src/model/redaction.ts';
import { Masker } from '../../src/runtime/masking.ts';

const maskText = (text) => new Masker({ showIdentities: false }).mask(text).replace(/user-[0-9a-f]{10}/g, 'USER');

test.each([
  ['[dev analyst_one] etl', '[dev USER] etl'],
  ['[dev analyst-1@example.com] etl', '[dev USER] etl'],
  ["[dev analyst_one] Analyst One's Cluster", "[dev USER] USER's Cluster"],
  ["Analyst de O'Neil’s Personal Compute Cluster 2027-01-01", 'USER’s Personal Compute Cluster 2027-01-01'],
  ["analyst-1@example.com's Cluster", "USER's Cluster"],
  ["分析 担当's Cluster", "USER's Cluster"],
  ["cluster Analyst One's Cluster", "cluster USER's Cluster"],
  ['/workspace/users/analyst/etl', '/workspace/users/USER/etl'],
  ['dev_analyst_one_my-endpoint', 'dev_USER_my-endpoint'],
  ['main.dev_analyst_one_sales.order_lines', 'main.dev_USER_sales.order_lines'],
  ['/Workspace/Users/analyst.one/.bundle/etl', '/Workspace/Users/USER/.bundle/etl'],
  ['dbfs:/Users/Analyst One/x and /Repos/analyst', 'dbfs:/Users/USER/x and /Repos/USER'],
  ['GRANT SELECT ON t TO `analyst-?@example.com`', 'GRANT SELECT ON t TO `USER`'],
  ['dev_sales, stddev_pop_x, [prod] etl', 'dev_sales, stddev_pop_x, [prod] etl'],
])('the value %s is masked as %s', (value, expected) => {
  expect(maskText(markNamesInValue(value))).toBe(expected);
});

test.each([
  ["No cluster named Analyst One's Cluster exists", "No cluster named USER's Cluster exists"],
  ["name = 'Analyst One\\'s Cluster'", "name = 'USER\\'s Cluster'"],
  ['reads main.dev_analyst_one_sales.order_lines', 'reads main.dev_USER_sales.order_lines'],
  ['main.models.dev_analyst_one_churn', 'main.models.dev_USER_churn'],
  ["dev_cost_share, u.dev_spend_total, `[dev NAME] job`, LIKE '[dev %', the job's cluster, '/Users/%'"],
])('the message %s is masked without marks', (text, expected = text) => {
  expect(maskText(text)).toBe(expected);
});

test('tags are personal by key', () => {
  const isMasked = (key) => maskText(markTagValue(key, 'value')) === 'USER';
  const personalKeys = ['owner', 'Creator', ' USER ', 'dev', 'CreatedBy', 'created-by', 'Business Owner', 'OwnerEmail'];
  expect([...personalKeys, 'team', 'environment', 'device', 'cost_center'].filter(isMasked)).toEqual(personalKeys);
});

test.each([
  [
    "SELECT c1 FROM t WHERE a = 'it''s' AND b = 'it\\'s' AND c = 12.5",
    'SELECT c1 FROM t WHERE a = ? AND b = ? AND c = ?',
  ],
  ["SELECT r'C:\\', 'x', \"y\", $$ z $$, 'truncated", 'SELECT ?, ?, ?, ?, ?'],
  ["SELECT a /* it's x */ -- y\nFROM t", 'SELECT a  \nFROM t'],
  ['login("""a "b" c""")', 'login(?)'],
  ['set spark.option = a b', 'set spark.option =?'],
  [
    '%sh export DB_PASSWORD=plain; curl https://store.example/a?b=c',
    '%sh export DB_PASSWORD=?; curl https://store.example/a',
  ],
  ['FROM csv.`s3://raw/my files?a=b` x', 'FROM csv.`s3://raw/my files` x'],
  ["analyst-1@example.com can't read 'x'. SQLSTATE: 42501", "analyst-1@example.com can't read ?. SQLSTATE: 42501"],
])('the free text %s is redacted', (text, expected) => {
  expect(redactFreeText(text)).toBe(expected);
});

test('nested and truncated JSON is marked by key', () => {
  const json = JSON.stringify({ changes: JSON.stringify([{ principal: 'analyst' }]), commandText: 'f("a", "b")' });
  expect(maskText(markColumnValue('request_params', [], json.slice(0, -6)))).toBe(
    '{"changes":"[{\\"principal\\":\\"USER\\"}]","commandText":"f(?, ?',
  );
});

test.each([
  [`dapi${'a1'.repeat(16)}-2`, '[redacted]'],
  [`key AKIA${'A'.repeat(16)}`, 'key [redacted]'],
  [`ghp_${'a'.repeat(36)}`, '[redacted]'],
  [`eyJ${'a'.repeat(12)}.${'b'.repeat(12)}.c`, '[redacted]'],
  ['postgres://app:example@db.example/x', 'postgres://app:[redacted]@db.example/x'],
  ['https://store.example/a?sv=1&sig=EXAMPLE%3D', 'https://store.example/a?sv=1&sig=[redacted]'],
  ['task-that-has-a-long-hyphenated-name https://wiki.example/a?page=1'],
])('tokens in %s are redacted', (text, expected = text) => {
  expect(redactTokens(text)).toBe(expected);
});
