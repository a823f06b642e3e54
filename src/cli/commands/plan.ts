import type { Command } from 'commander';
import {
  addProjectOptions,
  addRerunOption,
  addSelectionOptions,
  type CommonFlags,
  createFormatOption,
  formatExamples,
} from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

export function definePlan(program: Command): void {
  addRerunOption(addSelectionOptions(addProjectOptions(program.command('plan'))))
    .description('validate offline, and show lookback against retention')
    .option('--sql', 'show the statements in full')
    .addOption(createFormatOption())
    .addHelpText('after', formatExamples('plan', 'plan --rerun-on 2027-06-30', 'plan --select finance-budget --sql'))
    .action(async ({ format, sql }: CommonFlags & { sql?: boolean }, command: Command) => {
      const { plan, renderPlanReport } = await import('../../features/plan/plan.ts');
      printOutput(
        renderPlanReport(await plan({ ...getSessionOptions(command) }), format, getTerminalOptions(), {
          withSql: sql,
        }),
      );
    });
}
