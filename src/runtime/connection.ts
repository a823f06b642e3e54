import type { Engine, Rows } from '../model/engine.ts';
import { EngineError } from '../model/engine.ts';
import type { QueryFailure, TableNote } from '../model/query-result.ts';
import { markSqlLiterals } from './masking.ts';
import type { SessionOptions } from './options.ts';

/** An open engine. It has no clock and no project, so one connection can serve several contexts. */
export interface Connection {
  /** Rejects with an `EngineError`. `literals` are the user's values in `sql`, marked if they are personal. */
  execute(sql: string, literals?: readonly string[]): Promise<Rows>;
  /** The number of statements that reached the engine. */
  getStatementCount(): number;
  hasConnectionFailure(): boolean;
  /** The `account_id` that a probe returned. It is the hash key, and must never be printed. */
  readonly account: { id?: string };
  /** The engine's notices about tables, and those of the probes. */
  readonly notes: TableNote[];
}

export function createConnection(
  engine: Engine,
  { signal = new AbortController().signal, onProgress }: SessionOptions = {},
  notes: TableNote[] = [],
): Connection {
  let [sent, done, unsentCount] = [0, 0, 0];
  async function execute(sql: string, literals: readonly string[] = []): Promise<Rows> {
    onProgress?.({ kind: 'sql', sql: markSqlLiterals(sql, literals) });
    sent += 1;
    onProgress?.({ kind: 'statements', done, sent });
    try {
      return await engine.run(sql, signal);
    } catch (failure) {
      if (failure instanceof EngineError && failure.fault === 'connection') unsentCount += 1;
      throw failure;
    } finally {
      done += 1;
      onProgress?.({ kind: 'statements', done, sent });
    }
  }
  return {
    execute,
    getStatementCount: () => sent - unsentCount,
    hasConnectionFailure: () => unsentCount > 0,
    account: {},
    notes,
  };
}

/** Converts an `EngineError` to data. Any other error is a bug or a cancellation, and is rethrown. */
export function toQueryFailure(failure: unknown): QueryFailure {
  if (!(failure instanceof EngineError)) throw failure;
  return { kind: 'failure', code: failure.fault, message: failure.message, table: failure.about.table };
}
