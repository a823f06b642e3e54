import type { Command } from 'commander';
import type { EstimateOptions } from '../../features/estimate/estimate.ts';
import type { EstimateFormat } from '../../features/estimate/report.ts';
import { addProjectOptions, createFormatOption, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

type Flags = Pick<EstimateOptions, 'base' | 'baseJson' | 'headJson'> & { readonly format: EstimateFormat };

async function executeCommand({ base, baseJson, headJson, format }: Flags, command: Command): Promise<void> {
  const { estimate } = await import('../../features/estimate/estimate.ts');
  const { renderEstimateReport } = await import('../../features/estimate/report.ts');
  const result = await estimate({ ...getSessionOptions(command), base, baseJson, headJson });
  printOutput(renderEstimateReport(result, format, getTerminalOptions()));
  process.exitCode = result.status === 'inconclusive' ? 3 : 0;
}

export function defineEstimate(program: Command): void {
  addProjectOptions(program.command('estimate'))
    .description("price a change to the repository's bundles, from measured runs")
    .option('--base <ref>', 'a git revision, whose merge base is compared, or a directory')
    .option('--base-json <files...>', "the base's output of databricks bundle validate -o json")
    .option('--head-json <files...>', "the working tree's output of the same")
    .addOption(createFormatOption().choices(['table', 'markdown', 'json']))
    .addHelpText(
      'after',
      formatExamples(
        'estimate --base origin/main',
        'estimate --base-json base.json --head-json head.json --format json',
      ),
    )
    .action(executeCommand);
}
