import type { TableReport } from '../model/table-reports.ts';
import { type Display, getTerminalOptions, printMessage, printOutput } from './terminal.ts';

export function printTableReport(
  { status }: Pick<TableReport, 'status'>,
  render: (terminalOptions: Display) => { readonly text: string; readonly annotation?: string },
): void {
  const { text, annotation = '' } = render(getTerminalOptions());
  printOutput(text);
  printMessage(annotation);
  process.exitCode = status === 'inconclusive' ? 3 : 0;
}
