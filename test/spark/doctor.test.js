import { afterAll, beforeEach, expect, test } from 'vitest';
import { lakegate } from '../support/cli.js';
import { sparkWarehouse } from '../support/spark.js';
import {
  asOf,
  auditDenied,
  budget,
  denials,
  lateEvening,
  projectWith,
  smallAccount,
} from '../support/spark-account.js';

const warehouse = await sparkWarehouse(await smallAccount());
afterAll(() => warehouse.close());
beforeEach(() => {
  warehouse.reset();
  warehouse.inject(auditDenied);
  warehouse.inject({ sql: /current_user/, replaceWith: "SELECT 'analyst-1@example.com'" });
});

const doctor = (checks, ...flags) =>
  lakegate(['doctor', '--as-of', asOf, ...flags], {
    cwd: projectWith(warehouse.target, ...checks),
    env: warehouse.env,
  });

const auditGrant = 'GRANT USE SCHEMA, SELECT ON SCHEMA system.access TO `analyst-1@example.com`;';

test('a table that no check needs is listed, and does not block', async () => {
  const { code, stdout } = await doctor([budget], '--format', 'json');
  const { connection, tables, grants } = JSON.parse(stdout);
  expect(connection).toEqual({
    type: 'databricks',
    host: warehouse.host,
    path: '/sql/1.0/warehouses/abc123',
    auth_type: 'pat',
    credentials: 'the environment',
    identity: 'analyst-1@example.com',
  });
  expect(Object.fromEntries(tables.map((table) => [table.name, table]))).toMatchObject({
    'system.billing.usage': {
      state: 'readable',
      earliest: lateEvening(10).replace('.000', ''),
      latest: lateEvening(1).replace('.000', ''),
      retention_days: 365,
      needed_by: 1,
    },
    'system.access.audit': { state: 'denied', preview: true, needed_by: 0 },
    'system.compute.node_timeline': { state: 'missing', retention_days: 90 },
  });
  expect(grants.needed).toEqual([]);
  expect(grants.optional).toContain(auditGrant);
  expect(code).toBe(0);
});

test('a denied table that a check needs exits 3, with the grant for this identity', async () => {
  const { code, stdout } = await doctor([budget, denials]);
  expect(stdout).toContain('✗ system.access.audit: denied');
  expect(stdout.split('The checks need these grants')[1].split('\n\n')[0]).toContain(auditGrant);
  expect(stdout).toMatch(/✗ 1 of 2 checks cannot run: denials\n$/);
  expect(code).toBe(3);
});
