import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Command, CommanderError } from 'commander';
import { throwDiagnostic } from '../diagnostics/diagnostic.ts';
import { findExistingFile, isReport, removeStaleReports } from '../io/report-files.ts';

const REPORT_FLAGS = ['junit', 'markdown', 'json'];

type Flags = Readonly<Record<string, unknown>>;

const getPath = (flags: Flags, name: string) => (typeof flags[name] === 'string' ? flags[name] : undefined);

const removeReports = (flags: Flags) =>
  removeStaleReports(
    REPORT_FLAGS.flatMap((flag) => getPath(flags, flag) ?? []),
    getPath(flags, 'previous'),
  );

async function validateReportPaths(command: Command): Promise<void> {
  const flags = command.opts();
  const reports = REPORT_FLAGS.flatMap((flag) => {
    const path = getPath(flags, flag);
    return path === undefined ? [] : { flag, path, file: findExistingFile(path) };
  });
  if (new Set(reports.map(({ path, file }) => file?.realPath ?? resolve(path))).size < reports.length)
    command.error('error: two reports would be written to the same file');
  const baseline = flags.previous && findExistingFile(flags.previous)?.realPath;
  for (const { flag, path, file } of reports) {
    if (!file) continue;
    const hint = 'Nothing was written. Choose another path.';
    if (file.realPath === baseline && flag !== 'json')
      throwDiagnostic('not_written', `--${flag} ${path} would replace the results that --previous reads`, { hint });
    if (!isReport(file) && (await import('../runtime/project-inputs.ts')).isProjectInput(file, flags.project))
      throwDiagnostic('not_written', `--${flag} ${path} would replace a file of the project`, { hint });
  }
}

/** Runs `action` unless a report path of `command` is an input. If either fails, earlier reports are deleted. */
export async function guardReportPaths<Result>(command: Command, action: () => Promise<Result>): Promise<Result> {
  try {
    await validateReportPaths(command);
    return await action();
  } catch (failure) {
    removeReports(command.opts());
    throw failure;
  }
}

/** For `exitOverride`. Commander stops at the first invalid flag, so the report paths are parsed again. */
export function exitOnUsageError(failure: CommanderError): never {
  const options = Object.fromEntries([...REPORT_FLAGS, 'previous'].map((flag) => [flag, { type: 'string' as const }]));
  if (failure.exitCode !== 0) removeReports(parseArgs({ options, strict: false }).values);
  throw failure;
}
