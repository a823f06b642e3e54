import { type Command, Option } from 'commander';
import { addProjectOptions, addSelectionOptions, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

interface BacktestFlags {
  readonly days?: string;
  readonly format: 'table' | 'json';
}

async function executeCommand({ days, format }: BacktestFlags, command: Command): Promise<void> {
  const { backtest } = await import('../../features/backtest/backtest.ts');
  const { renderBacktest } = await import('../../features/backtest/report.ts');
  const result = await backtest({ ...getSessionOptions(command), days });
  printOutput(renderBacktest(result, format, getTerminalOptions()));
  process.exitCode = result.exit_code;
}

export function defineBacktest(program: Command): void {
  addSelectionOptions(addProjectOptions(program.command('backtest')))
    .description('replay the checks on past days, to see how often they would have failed')
    .option('--days <count>', 'how many days to replay, the as-of day included (default: 30)')
    .addOption(new Option('--format <format>', 'how to print the result').choices(['table', 'json']).default('table'))
    .addHelpText(
      'after',
      formatExamples('backtest --days 30 --target demo', 'backtest --days 60 --select label:budget --format json'),
    )
    .action(executeCommand);
}
