import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../support/cli.js';
import { writeParquet } from '../support/local.js';
import { sparkWarehouse } from '../support/spark.js';
import { asOf, lateEvening, projectWith } from '../support/spark-account.js';

const MASKED = {
  'SELECT ?': ["SELECT 'it\\'s secret'", "SELECT r'C:\\', 'secret'\n", `SELECT '${'secret\\n'.repeat(20_000)}'`],
  'SELECT a FROM t WHERE b IN (?)': [`/* secret */ SELECT a FROM t WHERE b IN (${'12, '.repeat(20_000)}1)`],
  'INSERT INTO t VALUES (?)': [`INSERT INTO t VALUES ${"(1, 'secret'), ".repeat(20_000)}(2, "secret") -- don't`],
};

// Java's regular expressions recurse where RE2's do not, so only Spark can show that long text is safe.
test('Spark masks statements with very many escapes, values and rows', async () => {
  const rows = Object.values(MASKED).flatMap((texts) =>
    texts.map((statement_text) => ({ statement_text, start_time: lateEvening(1) })),
  );
  const warehouse = await sparkWarehouse(await writeParquet(folderWith(), { 'query.history': rows }));
  try {
    const { stdout } = await lakegate(
      ['measure', 'query_count', '--by', 'statement', '--window', '24h', '--as-of', asOf, '--format', 'json'],
      { cwd: projectWith(warehouse.target, '{ use: warehouses/spill }'), env: warehouse.env },
    );
    expect(Object.fromEntries(JSON.parse(stdout).map(({ statement, value }) => [statement, Number(value)]))).toEqual(
      Object.fromEntries(Object.entries(MASKED).map(([masked, texts]) => [masked, texts.length])),
    );
  } finally {
    await warehouse.close();
  }
});
