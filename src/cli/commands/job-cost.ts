import type { Command } from 'commander';
import type { JobCostOptions } from '../../features/job-cost/job-cost.ts';
import { createWindowOption } from '../measure-flags.ts';
import { addProjectOptions, type CommonFlags, createFormatOption, formatExamples } from '../options.ts';
import { printTableReport } from '../print-table-report.ts';
import { getSessionOptions } from '../session-options.ts';

type Flags = CommonFlags & Pick<JobCostOptions, 'window' | 'workspace' | 'runsPerMonth'>;

async function executeCommand(
  job: string,
  { window, workspace, runsPerMonth, format }: Flags,
  command: Command,
): Promise<void> {
  const { jobCost, renderJobCostReport } = await import('../../features/job-cost/job-cost.ts');
  const costs = await jobCost({ ...getSessionOptions(command), job, window, workspace, runsPerMonth });
  printTableReport(costs, (terminalOptions) => renderJobCostReport(costs, format, terminalOptions));
}

export function defineJobCost(program: Command): void {
  addProjectOptions(program.command('job-cost'))
    .description("show what a job's runs cost: each, the mean, the maximum and the month")
    .argument('<job>', "a job's name or id")
    .option('--workspace <id>', 'only the job in this workspace')
    .option('--runs-per-month <count>', "the runs in a month (default: the window's rate over 30 days)")
    .addOption(createWindowOption())
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples(
        'job-cost nightly-etl --target demo',
        'job-cost 101 --workspace 1001 --runs-per-month 720 --format json',
      ),
    )
    .action(executeCommand);
}
