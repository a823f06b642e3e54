import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { addProjectOptions, type CommonFlags, createFormatOption, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printMessage, printOutput } from '../terminal.ts';

async function readSql(
  argument: string | undefined,
  file: string | undefined,
  command: Command,
): Promise<{ sql: string; path?: string }> {
  if (argument !== undefined && file !== undefined) command.error('error: give the SQL or --file, and not both');
  const path = file ?? (argument && /^\S+\.sql$/i.test(argument) ? argument : undefined);
  if (path && path !== '-') {
    const sql = await text(createReadStream(path)).catch((failure: Error) =>
      throwDiagnostic('unreadable_file', `${path} cannot be read: ${failure.message}`),
    );
    return { sql, path };
  }
  if (argument !== undefined && argument !== '-') return { sql: argument };
  if (process.stdin.isTTY && argument === undefined && file === undefined)
    command.error('error: give the SQL, --file FILE, or pipe it in');
  return { sql: await text(process.stdin), path: 'standard input' };
}

export function defineQuery(program: Command): void {
  addProjectOptions(program.command('query'))
    .description('run one read-only query, with the clock pinned')
    .argument('[sql]', 'Databricks SQL, a .sql file, or - for standard input')
    .option('-f, --file <file>', 'read the query from this file')
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples(
        "query 'SELECT count(*) FROM system.billing.usage' --target demo",
        'query --file top-jobs.sql --format csv',
      ),
    )
    .action(
      async (argument: string | undefined, { file, format }: CommonFlags & { file?: string }, command: Command) => {
        const source = await readSql(argument, file, command);
        const { query, formatRows } = await import('../../features/query/query.ts');
        const rows = await query({ ...getSessionOptions(command), ...source });
        printOutput(formatRows(rows, format, getTerminalOptions()));
        if (rows.synthetic) printMessage('These rows are synthetic data.');
      },
    );
}
