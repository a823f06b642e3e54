import { builtInCatalog } from '../../src/catalog/catalog.ts';
import { openDatabricksEngine } from '../../src/engine/databricks/open.ts';

/** lakegate's Databricks engine on a test warehouse. `run` needs no signal, and `notices` collects what it says. */
export function engineOn(warehouse, { target, env, interactive = false } = {}) {
  const notices = [];
  const engine = openDatabricksEngine({
    target: {
      type: 'databricks',
      name: 'test',
      catalog: warehouse.catalog ?? 'system',
      currency: 'USD',
      unpricedSkus: [],
      statementTimeoutSeconds: 600,
      concurrency: 4,
      warehouseId: 'abc123',
      ...target,
    },
    catalog: builtInCatalog,
    env: { ...warehouse.env, ...env },
    interactive,
    notify: (notice) => notices.push(notice),
  });
  return { notices, run: (sql, signal = new AbortController().signal) => engine.run(sql, signal), close: engine.close };
}
