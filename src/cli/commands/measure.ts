import type { Command } from 'commander';
import type { MeasureOptions } from '../../features/measure/measure.ts';
import { collectParameter, createCompareOption, createWhereOption, createWindowOption } from '../measure-flags.ts';
import { addProjectOptions, type CommonFlags, collectList, createFormatOption, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printMessage, printOutput } from '../terminal.ts';

async function executeCommand(
  metric: string,
  flags: CommonFlags & Pick<MeasureOptions, 'window' | 'by' | 'where' | 'with' | 'compare' | 'top'>,
  command: Command,
): Promise<void> {
  const { measure, renderMeasureReport } = await import('../../features/measure/measure.ts');
  const { window, by, where, compare, top, format } = flags;
  const results = await measure({
    ...getSessionOptions(command),
    metric,
    window,
    by,
    where,
    compare,
    top,
    with: flags.with,
  });
  printOutput(renderMeasureReport(results, format, getTerminalOptions()));
  if (format === 'csv' || format === 'json') printMessage(results.checks[0]?.message ?? '');
  process.exitCode = results.exit_code;
}

export function defineMeasure(program: Command): void {
  addProjectOptions(program.command('measure'))
    .description('measure one metric, with its evidence')
    .argument('<metric>', 'one of those that `list metrics` shows')
    .addOption(createWindowOption())
    .option('--by <dimensions>', 'group by these; may be repeated', collectList)
    .addOption(createWhereOption())
    .option('--with <name=value>', "set a metric's parameter, or NAME.KEY of a map; may be repeated", collectParameter)
    .addOption(createCompareOption('show before, after and the change'))
    .option('--top <count>', 'only the largest groups; with --compare, the largest changes')
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples(
        'measure cost --by tag.team --target demo',
        'measure cost --window last_month --where product=JOBS,DLT',
        "measure job_failure_rate --by job --where 'job_name~prod%'",
      ),
    )
    .action(executeCommand);
}
