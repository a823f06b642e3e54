import { expect, test } from 'vitest';
import { plan, run } from '../../dist/index.js';
import { folderWith } from '../support/cli.js';

test('plan lists exactly the statements that run sends before its follow-up queries', async () => {
  const project = folderWith({
    'lakegate.yml': 'default_target: demo',
    'checks/all.yml': `checks:
  - use: "*"
  - { id: first, metric: cost, window: 7d, expect: { at_most: 1 } }
  - { id: same-query, metric: cost, window: 7d, expect: { at_most: 2 } }
  - { id: custom, sql: SELECT count(*) AS value FROM system.billing.usage, window: 7d, expect: { at_least: 1 } }`,
  });
  const options = { project, asOf: '2026-11-20T09:00:00Z', showIdentities: true };
  const planned = (await plan(options)).statements.map(({ sql }) => sql);
  const sent = [];
  await run({ ...options, onProgress: ({ kind, sql }) => kind === 'sql' && sent.push(sql) });
  expect(sent.slice(0, planned.length).sort()).toEqual(planned.sort());
});
