import { expect, test } from 'vitest';
import { diagnoseTagAliases } from '../../src/features/doctor/tag-aliases.ts';
import { loadProjectConfig } from '../../src/project/load.ts';
import { createRunContext } from '../../src/runtime/run-context.ts';
import { AS_OF, billing, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';
import { sparkWarehouse } from '../support/spark.js';

test("doctor's tag statement gives the spend of each spelling on Spark", async () => {
  const tables = billing(usage('2027-03-10T10:00:00Z', 400, 'Data Eng'), usage('2027-03-10T10:00:00Z', 20, 'data_eng'));
  const warehouse = await sparkWarehouse(await writeParquet(folderWith(), tables));
  try {
    const directory = folderWith({ 'lakegate.yml': `targets:\n  prod: ${warehouse.target}\n` });
    const { project } = loadProjectConfig({ directory });
    const connection = { execute: async (sql) => ({ rows: await warehouse.sql(sql) }) };
    const context = createRunContext(project, { asOf: AS_OF });
    const { suggestions, problem } = await diagnoseTagAliases({ connection, context, project });
    expect(problem).toBeUndefined();
    expect(suggestions).toEqual([
      {
        tag: 'team',
        keys: ['team'],
        values: [{ value: 'data eng', spend: '400', aliases: [{ value: 'data_eng', spend: '20' }] }],
      },
    ]);
  } finally {
    await warehouse.close();
  }
});
