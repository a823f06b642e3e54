import type { Command } from 'commander';
import type { ExplainCostOptions } from '../../features/explain-cost/explain-cost.ts';
import { createCompareOption, createWhereOption, createWindowOption } from '../measure-flags.ts';
import { addProjectOptions, type CommonFlags, collectList, createFormatOption, formatExamples } from '../options.ts';
import { printTableReport } from '../print-table-report.ts';
import { getSessionOptions } from '../session-options.ts';

type Flags = CommonFlags & Pick<ExplainCostOptions, 'window' | 'compare' | 'where' | 'by' | 'top'>;

async function executeCommand({ window, compare, where, by, top, format }: Flags, command: Command): Promise<void> {
  const { explainCost, renderCostExplanation } = await import('../../features/explain-cost/explain-cost.ts');
  const explanation = await explainCost({ ...getSessionOptions(command), window, compare, where, by, top });
  printTableReport(explanation, (terminalOptions) => renderCostExplanation(explanation, format, terminalOptions));
}

export function defineExplainCost(program: Command): void {
  addProjectOptions(program.command('explain-cost'))
    .description('explain why spend changed: its drivers, and price, volume and mix')
    .addOption(createWindowOption())
    .addOption(createCompareOption('the period to compare with (default: previous_period)'))
    .addOption(createWhereOption())
    .option('--by <dimensions>', 'group the drivers by these (default: those that explain most)', collectList)
    .option('--top <count>', 'how many drivers to list (default: 10)')
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples(
        'explain-cost --window 7d --target demo',
        'explain-cost --window last_month --by tag.team --format json',
      ),
    )
    .action(executeCommand);
}
