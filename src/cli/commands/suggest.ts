import type { Command } from 'commander';
import type { SuggestOptions } from '../../features/suggest/suggest.ts';
import { addProjectOptions, collectList, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { printMessage, printOutput } from '../terminal.ts';

async function executeCommand({ by, months, headroom }: SuggestOptions, command: Command): Promise<void> {
  const { suggest, budgetsAsYaml } = await import('../../features/suggest/suggest.ts');
  const suggestions = await suggest({ ...getSessionOptions(command), by, months, headroom });
  if (suggestions.budgets.length > 0) return printOutput(budgetsAsYaml(suggestions));
  printMessage(['No budget can be suggested from the spend that was measured.', ...suggestions.notes].join('\n'));
  process.exitCode = 3;
}

export function defineSuggest(program: Command): void {
  addProjectOptions(program.command('suggest'))
    .description('print monthly budget checks, proposed from measured spend')
    .option(
      '--by <dimensions>',
      'a budget for each value, such as tag.team (default: one for the account)',
      collectList,
    )
    .option('--months <count>', 'how many whole months to measure (default: 3)')
    .option('--headroom <percent>', 'how far above the highest month to go (default: 10%)')
    .addHelpText(
      'after',
      formatExamples(
        'suggest --by tag.team --target demo',
        'suggest --by workspace --months 6 --headroom 20% > checks/budgets.yml',
      ),
    )
    .action(executeCommand);
}
