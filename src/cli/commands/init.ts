import type { Command } from 'commander';
import { formatExamples } from '../options.ts';
import { printOutput } from '../terminal.ts';

const NEXT_COMMANDS = ['plan', 'test', 'run --target demo'];

export function defineInit(program: Command): void {
  program
    .command('init')
    .description('write a working project; overwrites nothing')
    .argument('[dir]', 'its directory (default: this one)')
    .addHelpText('after', formatExamples('init my-checks'))
    .action(async (directory?: string) => {
      const { init } = await import('../../features/init/init.ts');
      const { written: raw, kept, existed } = init(directory);
      const files = [...raw.map((path) => `wrote  ${path}`), ...kept.map((path) => `kept   ${path}`)];
      const changeDirectory = directory
        ? [`cd ${/^[\w./-]+$/.test(directory) ? directory : JSON.stringify(directory)}`]
        : [];
      const nextSteps = existed
        ? ['There is a project here already, so only missing editor schemas were written.']
        : [
            'Try it, with no account:',
            ...[...changeDirectory, ...NEXT_COMMANDS.map((step) => `lakegate ${step}`)].map((step) => `  ${step}`),
            '',
            'README.md says how to connect it to Databricks.',
          ];
      printOutput([...files, '', ...nextSteps].join('\n'));
    });
}
