import type { Engine, EngineNotice } from '../model/engine.ts';
import type { GivenData } from '../model/local-data.ts';
import type { RunContext } from '../model/plan.ts';
import type { DatabricksTarget } from '../model/project.ts';
import type { Connection } from './connection.ts';
import { createConnection } from './connection.ts';
import type { SessionOptions } from './options.ts';

/** Loads only the engine that the target needs. Databricks is not contacted until the first statement. */
export async function openEngine(
  { target, catalog, asOf }: RunContext,
  { env = process.env, interactive = false }: SessionOptions,
  notify: (notice: EngineNotice) => void,
): Promise<Engine> {
  if (target.type === 'databricks') {
    const { openDatabricksEngine } = await import('../engine/databricks/open.ts');
    return openDatabricksEngine({ target, catalog, env, interactive, notify });
  }
  const { openLocalEngine } = await import('../engine/local/open.ts');
  const data =
    target.type === 'files'
      ? ({ kind: 'files', path: target.path, dateOrder: target.dateOrder } as const)
      : (await import('../engine/local/demo-dataset.ts')).createDemoDataset(asOf);
  return openLocalEngine({ data, catalog, target, notify });
}

/** The host and the source of the credentials of a Databricks target. It contacts nothing. */
export async function describeDatabricksTarget(target: DatabricksTarget, { env = process.env }: SessionOptions) {
  return (await import('../engine/databricks/describe.ts')).describeConnection(target, env);
}

/** Opens a local database on which each unit test gets a connection to its own rows. */
export async function openFixtureDatabase() {
  const { openLocalEngine, SharedDatabase } = await import('../engine/local/open.ts');
  const shared = new SharedDatabase();
  return {
    connect: (data: GivenData, { catalog, target }: RunContext, options: SessionOptions): Connection =>
      createConnection(openLocalEngine({ data, catalog, target, shared }), options),
    [Symbol.asyncDispose]: () => shared.close(),
  };
}

export type FixtureDatabase = Awaited<ReturnType<typeof openFixtureDatabase>>;
