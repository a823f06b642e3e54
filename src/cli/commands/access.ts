import type { Command } from 'commander';
import type { AccessOptions } from '../../features/access/access.ts';
import { createWindowOption } from '../measure-flags.ts';
import { addProjectOptions, type CommonFlags, createFormatOption, formatExamples } from '../options.ts';
import { printTableReport } from '../print-table-report.ts';
import { getSessionOptions } from '../session-options.ts';

async function executeCommand(
  table: string,
  flags: CommonFlags & Pick<AccessOptions, 'window'>,
  command: Command,
): Promise<void> {
  const { access, renderAccessReport } = await import('../../features/access/access.ts');
  const report = await access({ ...getSessionOptions(command), table, window: flags.window });
  printTableReport(report, (terminalOptions) => renderAccessReport(report, flags.format, terminalOptions));
}

export function defineAccess(program: Command): void {
  addProjectOptions(program.command('access'))
    .description('show who read a table, looked it up, was denied, or changed its grants')
    .argument('<table>', 'catalog.schema.table')
    .addOption(createWindowOption())
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples(
        'access prod.finance.payroll --target demo',
        'access prod.finance.payroll --window 90d --format csv',
      ),
    )
    .action(executeCommand);
}
