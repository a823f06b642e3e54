import type { Command } from 'commander';
import { addOfflineOptions, addSelectionOptions, formatExamples } from '../options.ts';
import { exitOnUsageError, guardReportPaths } from '../report-paths.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

async function executeCommand(
  paths: string[],
  flags: { junit?: string; library?: boolean },
  command: Command,
): Promise<void> {
  const [{ test }, { renderTestReport, writeTestsJunit }] = await Promise.all([
    import('../../features/unit-test/run-tests.ts'),
    import('../../features/unit-test/write-report.ts'),
  ]);
  const results = await guardReportPaths(command, () =>
    test({ ...getSessionOptions(command), paths, library: flags.library }),
  );
  process.exitCode = results.exit_code;
  printOutput(renderTestReport(results, getTerminalOptions()));
  if (flags.junit !== undefined) await writeTestsJunit(results, flags.junit);
}

export function defineTest(program: Command): void {
  addSelectionOptions(addOfflineOptions(program.command('test')))
    .description('run unit tests of checks, with no warehouse')
    .argument('[paths...]', "files or directories of tests (default: all the project's)")
    .option('--library', "run the library's own tests")
    .option('--junit <file>', 'write a JUnit report')
    .addHelpText(
      'after',
      formatExamples('test --junit tests.xml', 'test tests/budget.test.yml', "test --library --select 'jobs/*'"),
    )
    .exitOverride(exitOnUsageError)
    .action(executeCommand);
}
