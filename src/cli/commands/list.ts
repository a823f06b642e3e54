import { Argument, type Command } from 'commander';
import {
  addOfflineOptions,
  addSelectionOptions,
  type CommonFlags,
  createFormatOption,
  formatExamples,
} from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printOutput } from '../terminal.ts';

const KINDS = ['tables', 'metrics', 'checks'] as const;

type Flags = CommonFlags & { readonly library?: boolean };

async function executeCommand(kind: (typeof KINDS)[number], name: string | undefined, flags: Flags, command: Command) {
  const { format, library, select, exclude } = flags;
  if (kind !== 'checks' && (library || select || exclude))
    command.error('error: --library, --select and --exclude go with list checks');
  const { formatRows, list } = await import('../../features/list/list.ts');
  printOutput(
    formatRows(
      list(kind, { ...getSessionOptions(command), name, library, full: format !== 'table' }),
      format,
      getTerminalOptions(),
    ),
  );
}

export function defineList(program: Command): void {
  addSelectionOptions(addOfflineOptions(program.command('list')))
    .description('show the tables, metrics or checks')
    .addArgument(new Argument('<kind>', 'what to list').choices(KINDS))
    .argument('[name]', 'a table, for its columns; a metric, for its dimensions and parameters; or a glob of checks')
    .option('--library', "the library's checks, instead of the project's")
    .addOption(createFormatOption())
    .addHelpText(
      'after',
      formatExamples('list tables --format csv', 'list metrics cost', "list checks 'jobs/*' --library"),
    )
    .action(executeCommand);
}
