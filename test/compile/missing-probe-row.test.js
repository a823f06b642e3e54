import { expect, test } from 'vitest';
import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { parseCoverage } from '../../src/compile/probes.ts';

test('a probe whose row is missing from the reply is a failure, and the other rows keep their tables', () => {
  const probes = ['billing.usage', 'access.audit'].map((name) => ({ table: builtInCatalog.tables.get(name) }));
  const [usage, audit] = parseCoverage({ columns: [], rows: [['1', '1000', '2000', null, null]] }, probes);
  expect(usage).toMatchObject({ kind: 'failure', code: 'statement', table: 'billing.usage' });
  expect(audit).toMatchObject({ kind: 'readable', earliest: 1000, latest: 2000 });
});
