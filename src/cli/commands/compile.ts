import type { Command } from 'commander';
import { addProjectOptions, addRerunOption, addSelectionOptions, formatExamples } from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { printOutput } from '../terminal.ts';

export function defineCompile(program: Command): void {
  addRerunOption(addSelectionOptions(addProjectOptions(program.command('compile'))))
    .description("write each check's SQL, to run in the Databricks editor")
    .option('--out <dir>', 'write ID.sql files here (default: print them)')
    .addHelpText('after', formatExamples('compile --out sql', 'compile --select finance-budget --as-of 2027-01-31'))
    .action(async ({ out }: { out?: string }, command: Command) => {
      const { compile } = await import('../../features/compile/compile.ts');
      const compiled = await compile({ ...getSessionOptions(command), out });
      printOutput(
        out === undefined
          ? compiled.map(({ sql }) => sql).join('\n')
          : `Wrote ${compiled.length} SQL ${compiled.length === 1 ? 'file' : 'files'} to ${out}`,
      );
    });
}
