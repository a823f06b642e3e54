import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith, lakegate } from '../../support/cli.js';
import { mockWarehouse } from '../../support/warehouse-mock.js';
import { TOKEN } from '../../support/warehouse-server.js';

test('a refused token errors the check after one call, and is in no output, --debug included', async () => {
  const warehouse = await mockWarehouse();
  warehouse.inject({ method: 'OpenSession', status: 401, headers: { 'x-thriftserver-error-message': TOKEN } });
  const cwd = folderWith({
    'lakegate.yml': 'name: acme\ntargets:\n  prod: { type: databricks, warehouse_id: abc123 }\n',
    'checks/cost.yml': 'checks:\n  - { id: budget, metric: cost, window: 7d, expect: { at_most: 40 } }\n',
  });
  const { code, stdout, stderr } = await lakegate(['run', '--debug', '--json', 'out.json'], {
    cwd,
    env: warehouse.env,
  });
  const json = readFileSync(`${cwd}/out.json`, 'utf8');
  expect(JSON.parse(json).checks).toMatchObject([
    { status: 'error', message: expect.stringContaining('HTTP 401: [redacted]') },
  ]);
  expect(stdout + stderr + json).not.toContain(TOKEN);
  expect(warehouse.calls).toHaveLength(1);
  expect(code).toBe(3);
});
