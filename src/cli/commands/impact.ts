import { type Command, InvalidArgumentError } from 'commander';
import type { ImpactOptions } from '../../features/impact/impact.ts';
import { createWindowOption } from '../measure-flags.ts';
import { addProjectOptions, createFormatOption, formatExamples, type RowFormat } from '../options.ts';
import { printTableReport } from '../print-table-report.ts';
import { getSessionOptions } from '../session-options.ts';

type Flags = Pick<ImpactOptions, 'window' | 'upstream' | 'depth'> & { readonly format: RowFormat | 'mermaid' };

function parseDepth(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Write a whole number of steps.');
  return Number(text);
}

async function executeCommand(
  subject: string,
  { window, upstream, depth, format }: Flags,
  command: Command,
): Promise<void> {
  const { impact, renderImpactReport } = await import('../../features/impact/impact.ts');
  const report = await impact({ ...getSessionOptions(command), subject, window, upstream, depth });
  printTableReport(report, (terminalOptions) => renderImpactReport(report, format, terminalOptions));
}

export function defineImpact(program: Command): void {
  addProjectOptions(program.command('impact'))
    .description('show what is downstream of a table or column, and what reads it')
    .argument('<table[.column]>', 'catalog.schema.table, or catalog.schema.table.column')
    .option('--upstream', 'show what it is made from, and what writes it')
    .option('--depth <steps>', 'follow at most this many steps (default: all)', parseDepth)
    .addOption(createWindowOption())
    .addOption(createFormatOption('mermaid'))
    .addHelpText(
      'after',
      formatExamples(
        'impact prod.sales.orders --target demo',
        'impact prod.marketing.audiences.contact --upstream --target demo',
        'impact prod.raw.orders --depth 2 --format mermaid',
      ),
    )
    .action(executeCommand);
}
