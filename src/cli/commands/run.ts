import type { Command } from 'commander';
import type { GateOptions } from '../../features/run/gate/gate.ts';
import { addProjectOptions, addRerunOption, addSelectionOptions, formatExamples } from '../options.ts';
import { exitOnUsageError, guardReportPaths } from '../report-paths.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

interface RunFlags extends GateOptions {
  readonly junit?: string;
  readonly markdown?: string;
  readonly json?: string;
  readonly previous?: string;
  readonly project?: string;
}

async function executeCommand(flags: RunFlags, command: Command): Promise<void> {
  const { run } = await import('../../features/run/run.ts');
  const { previous, base, approve, baseJson, headJson } = flags;
  const running = guardReportPaths(command, () =>
    run({ ...getSessionOptions(command), previous, base, approve, baseJson, headJson }),
  );
  // The reporters load while the engine works.
  const [results, { renderTerminalReport, writeReports }] = await Promise.all([
    running,
    import('../../features/run/reports.ts'),
  ]);
  process.exitCode = results.exit_code;
  try {
    await writeReports(results, flags);
  } finally {
    printOutput(renderTerminalReport(results, getTerminalOptions()));
    if (process.env.GITHUB_ACTIONS === 'true')
      await (await import('../github-actions.ts')).publishToGitHub(results, flags.project);
  }
}

export function defineRun(program: Command): void {
  addRerunOption(addSelectionOptions(addProjectOptions(program.command('run'))))
    .description('evaluate the checks, and report')
    .option('--junit <file>', 'write a JUnit report')
    .option('--markdown <file>', 'write a pull-request comment')
    .option('--json <file>', 'write the results, with exact values')
    .option('--base <ref>', 'evaluate the change since a git revision or a directory: only what it causes blocks')
    .option('--approve', 'with --base: lift the blocks, and record that in the reports')
    .option('--base-json <files...>', "with --base: the base's output of databricks bundle validate -o json")
    .option('--head-json <files...>', "with --base: the working tree's output of the same")
    .option('--previous <file>', "an earlier run's --json: what it already found does not block")
    .addHelpText(
      'after',
      formatExamples(
        'run --target demo',
        "run --select label:budget 'cost/*' --junit junit.xml",
        'run --base origin/main --markdown comment.md',
      ),
    )
    .exitOverride(exitOnUsageError)
    .action(executeCommand);
}
