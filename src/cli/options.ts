import { type Command, InvalidArgumentError, Option } from 'commander';

export type RowFormat = 'table' | 'markdown' | 'csv' | 'json';

/** The flags that the option helpers below define. */
export interface CommonFlags {
  readonly project?: string;
  readonly target?: string;
  readonly asOf?: string;
  readonly rerunOn?: string;
  readonly var?: Readonly<Record<string, string>>;
  readonly showIdentities?: boolean;
  readonly select?: readonly string[];
  readonly exclude?: readonly string[];
  readonly allowEmpty?: boolean;
  readonly format: RowFormat;
  readonly debug?: boolean;
}

/** For a flag that may be repeated, and may hold a comma-separated list. */
export const collectList = (value: string, previous: readonly string[] = []): string[] => [
  ...previous,
  ...value.split(/,(?![^{]*\})/).map((item) => item.trim()),
];

export function splitPair(text: string): [name: string, value: string] {
  const index = text.indexOf('=');
  if (index < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return [text.slice(0, index).trim(), text.slice(index + 1)];
}

const collectPairs = (text: string, previous: Record<string, string> = {}): Record<string, string> => ({
  ...previous,
  ...Object.fromEntries([splitPair(text)]),
});

/** For a command that reads no target's data, and so has no as-of time. */
export const addOfflineOptions = (command: Command): Command =>
  command
    .option('--project <dir>', 'the directory that holds lakegate.yml (default: this one)')
    .option('--target <name>', 'a target of the project, or demo for synthetic data')
    .option('--var <name=value>', 'set a variable; may be repeated', collectPairs);

export const addProjectOptions = (command: Command): Command =>
  addOfflineOptions(command).option('--as-of <time>', 'the UTC time that windows count back from (default: now)');

export const addSelectionOptions = (command: Command): Command =>
  command
    .option('--select <selectors...>', 'only these checks: id globs, label:NAME, owner:NAME', collectList)
    .option('--exclude <selectors...>', 'skip these checks', collectList)
    .option('--allow-empty', 'warn instead of failing if a selector matches no check');

export const createFormatOption = (...extraFormats: string[]): Option =>
  new Option('--format <format>', 'how to print rows')
    .choices(['table', 'markdown', 'csv', 'json', ...extraFormats])
    .default('table');

export const addRerunOption = (command: Command): Command =>
  command.option('--rerun-on <date>', 'also reject checks whose rows will have expired by this date');

/** For `addHelpText('after', …)`. */
export const formatExamples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  lakegate ${line}`).join('\n')}`;
