import { escapeCiCommands } from '../diagnostics/printable.ts';

export interface Display {
  readonly color: boolean;
  readonly width: number;
}

export function getTerminalOptions(stream: NodeJS.WriteStream = process.stdout): Display {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const supportsColor = FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
  return { color: supportsColor && !NO_COLOR, width: Math.min(stream.columns || 80, 120) };
}

/** Under a CI runner, escapes workflow commands in all output, including code frames and SQL. */
function prepareOutput(text: string): string {
  const escaped = process.env.GITHUB_ACTIONS || process.env.TF_BUILD ? escapeCiCommands(text) : text;
  return escaped === '' || escaped.endsWith('\n') ? escaped : `${escaped}\n`;
}

/** The command's result, on standard output. */
export function printOutput(text: string): void {
  process.stdout.write(prepareOutput(text));
}

/** Warnings and annotations go to standard error, so that standard output can be piped. */
export function printMessage(text: string): void {
  process.stderr.write(prepareOutput(text));
}

/** A closed pipe (`| head`) does not change the exit code. Any other write error is exit code 2. */
export function handleOutputErrors(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    printMessage(`error[output_not_written]: standard output could not be written: ${error.message}`);
    process.once('exit', () => {
      process.exitCode = 2;
    });
  });
}
