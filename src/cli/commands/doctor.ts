import type { Command } from 'commander';
import {
  addProjectOptions,
  addSelectionOptions,
  type CommonFlags,
  createFormatOption,
  formatExamples,
} from '../options.ts';
import { getSessionOptions } from '../session-options.ts';
import { getTerminalOptions, printMessage, printOutput } from '../terminal.ts';

async function executeCommand({ format }: CommonFlags, command: Command): Promise<void> {
  const { doctor, renderDoctorReport } = await import('../../features/doctor/doctor.ts');
  const diagnosis = await doctor({ ...getSessionOptions(command) });
  printOutput(renderDoctorReport(diagnosis, format, getTerminalOptions()));
  // CSV has no column for the connection error.
  if (format === 'csv') printMessage(diagnosis.connection.problem ?? '');
  process.exitCode = diagnosis.exit_code;
}

export function defineDoctor(program: Command): void {
  addSelectionOptions(addProjectOptions(program.command('doctor')))
    .description('try the connection and each table, and show the missing grants')
    .addOption(createFormatOption())
    .addHelpText('after', formatExamples('doctor', 'doctor --target export', 'doctor --format json'))
    .action(executeCommand);
}
