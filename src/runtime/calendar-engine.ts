import type { Rows } from '../model/engine.ts';
import type { RunContext } from '../model/plan.ts';
import { type FixtureDatabase, openFixtureDatabase } from './open-engine.ts';

/**
 * The local engine on which the planner evaluates time conditions, whatever the target. It opens at the first query,
 * and runs each distinct query once.
 */
export function createCalendarEngine(context: RunContext) {
  let database: Promise<FixtureDatabase> | undefined;
  const results = new Map<string, Promise<Rows>>();
  return {
    execute: (sql: string): Promise<Rows> =>
      results.getOrInsertComputed(sql, async () => {
        database ??= openFixtureDatabase();
        return (await database).connect({ kind: 'rows', tables: {} }, context, {}).execute(sql);
      }),
    [Symbol.asyncDispose]: async () => (await database)?.[Symbol.asyncDispose](),
  };
}
