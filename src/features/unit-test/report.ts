import { escapeCiCommands, sanitizeLine } from '../../diagnostics/printable.ts';
import { formatCount } from '../../model/format-value.ts';
import { renderJunitDocument } from '../../report/junit-document.ts';
import {
  createTerminalFormatter,
  getStatusSymbol,
  joinBlocks,
  type TerminalFormatter,
} from '../../report/terminal/formatter.ts';
import { formatTableLines, type TerminalOptions } from '../../report/text/table.ts';
import type { Difference, TestResult, TestResults } from './types.ts';

const hasFailed = ({ differences }: TestResult) => differences.length > 0;
const formatDifference = ({ what, expected, actual }: Difference) => `${what}: expected ${expected}, got ${actual}`;

function formatFailureLines({ location, differences, notes }: TestResult, formatter: TerminalFormatter): string[] {
  const columns = ['', 'expected', 'actual'].map((name) => ({ name, kind: 'string' as const }));
  const rows = differences.map(({ what, expected, actual }) => [what, expected, actual]);
  return [
    sanitizeLine(`${location.file}:${location.line}`),
    ...formatTableLines({ columns, rows }, { width: formatter.width - 2, color: formatter.color }),
    ...notes.flatMap((note) =>
      formatter.formatText(note, { indent: 2, hangingIndent: 2 }).map((line) => line.slice(2)),
    ),
  ];
}

/** Renders each failed test with its expected and actual values. Passed tests are only counted. */
export function renderTestReport({ tests }: TestResults, terminalOptions: TerminalOptions): string {
  const formatter = createTerminalFormatter(terminalOptions);
  const failures = tests.filter(hasFailed);
  const blocks = failures.map((test) => [
    ...formatter.formatText(`${getStatusSymbol('fail')} ${test.check}: ${test.name}`, {
      hangingIndent: 2,
      applyStyle: formatter.getStatusStyle('fail'),
    }),
    ...formatFailureLines(test, formatter).map((line) => `  ${line}`),
  ]);
  const scope = `${formatCount(tests.length, 'test')} of ${formatCount(new Set(tests.map(({ check }) => check)).size, 'check')}`;
  const displayStatus =
    failures.length === 0 ? 'all passed' : `${failures.length} failed, ${tests.length - failures.length} passed`;
  const summary = formatter.formatText(`${scope}: ${displayStatus}.`, {
    applyStyle: formatter.getStatusStyle(failures.length === 0 ? 'pass' : 'fail'),
  });
  return escapeCiCommands(`${joinBlocks([...blocks, summary]).join('\n')}\n`);
}

export function renderTestJunit({ project, run_at, duration_ms, tests }: TestResults): string {
  return renderJunitDocument({
    name: `lakegate test: ${project}`,
    timestamp: run_at,
    seconds: duration_ms / 1000,
    cases: tests.map((test) => ({
      classname: test.check,
      name: test.name,
      result: hasFailed(test) ? 'failure' : 'passed',
      message: test.differences.map(formatDifference).join('; '),
      body: hasFailed(test)
        ? formatFailureLines(test, createTerminalFormatter({ width: 120, color: false })).join('\n')
        : '',
    })),
  });
}
