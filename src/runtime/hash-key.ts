import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { compileAccountQuery, listAccountTables } from '../compile/account.ts';
import { isQueryFailure } from '../model/query-result.ts';
import { type Connection, toQueryFailure } from './connection.ts';
import type { SessionOptions } from './options.ts';
import type { ExecutionContext } from './run-context.ts';

interface OpenTarget {
  readonly connection: Connection;
  readonly context: ExecutionContext;
  readonly options: SessionOptions;
}

/** Tries the tables in a fixed order, so that the result does not depend on the selected checks. */
async function queryAccountId({ connection, context }: OpenTarget): Promise<string | undefined> {
  for (const table of listAccountTables(context)) {
    const result = await connection.execute(compileAccountQuery(table, context)).catch(toQueryFailure);
    const accountId = isQueryFailure(result) ? undefined : result.rows[0]?.[0];
    if (accountId || connection.hasConnectionFailure()) return accountId ?? undefined;
  }
  return undefined;
}

/** A random key that is created once per user and machine. Unset if it cannot be stored. */
function loadLocalKey({ XDG_STATE_HOME }: NodeJS.Dict<string>): string | undefined {
  const path = join(XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'lakegate', 'hash-key');
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, randomUUID(), { flag: 'wx', mode: 0o600 });
  } catch {
    // The file exists, or the directory is read-only.
  }
  return (existsSync(path) && readFileSync(path, 'utf8').trim()) || undefined;
}

/** The account id, or the local key if no table reveals it. Unset if the warehouse is unreachable. */
export async function resolveHashKey(session: OpenTarget): Promise<string | undefined> {
  const { connection, options } = session;
  const accountId =
    connection.account.id ?? (connection.hasConnectionFailure() ? undefined : await queryAccountId(session));
  if (accountId) return accountId;
  return connection.hasConnectionFailure() ? undefined : loadLocalKey(options.env ?? process.env);
}
