import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createError, throwOnErrors } from '../../diagnostics/diagnostic.ts';
import { findExistingFile } from '../../io/report-files.ts';
import { writeFiles } from '../../io/write-files.ts';
import { computeDigest } from '../../model/digest.ts';
import { compileCheckFile } from '../../runtime/check-sql.ts';
import { runCommand } from '../../runtime/command.ts';
import type { SessionOptions } from '../../runtime/options.ts';
import { planProject } from '../../runtime/planning.ts';

export interface CompileOptions extends SessionOptions {
  /** Writes each check's SQL to `ID.sql` in this directory. A foreign or edited file is never replaced. */
  readonly out?: string;
}

/** The first line of every compiled file. Captures the checksum of the lines after it, if the file has one. */
const COMPILED_HEADER = /^-- \S+, as of \d{4}-\d\d-\d\dT[\d:.]+Z(?:.* \[checksum (\w+)\])?/;

/** Git and editors change line endings and trailing whitespace, which is not an edit. */
const computeChecksum = (sql: string): string =>
  computeDigest(
    sql
      .trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => line.trimEnd()),
  );

const addChecksum = (sql: string): string => sql.replace('\n', ` [checksum ${computeChecksum(sql)}]\n`);

/** Why the file at `path` must not be replaced. Undefined if it is missing, empty or as `compile` wrote it. */
function findConflict(path: string): string | undefined {
  const header = findExistingFile(path)?.header;
  if (!header) return undefined;
  const match = COMPILED_HEADER.exec(header);
  if (!match) return 'exists, and was not written by lakegate';
  const isEdited = match[1] !== undefined && match[1] !== computeChecksum(readFileSync(path, 'utf8'));
  return isEdited ? 'was edited after lakegate wrote it' : undefined;
}

async function writeSqlFiles(files: readonly (readonly [path: string, sql: string])[]): Promise<void> {
  const hint = 'Nothing was written. Move the file, or choose another directory with --out.';
  throwOnErrors(
    files.flatMap(([path]) => {
      const conflict = findConflict(path);
      return conflict ? createError('not_written', `${path} ${conflict}`, { hint }) : [];
    }),
  );
  await writeFiles(files.map(([path, sql]) => [path, addChecksum(sql)]));
}

/** Compiles each check's SQL, offline. */
export async function compile(options: CompileOptions = {}): Promise<{ id: string; sql: string }[]> {
  const compiled = await runCommand(options, 'show', async (resolvedOptions) => {
    const { checks, context } = await planProject(resolvedOptions);
    return checks.map((planned) => ({ id: planned.spec.id, sql: compileCheckFile(planned, context) }));
  });
  const { out } = options;
  if (out !== undefined) await writeSqlFiles(compiled.map(({ id, sql }) => [join(out, `${id}.sql`), sql]));
  return compiled;
}
