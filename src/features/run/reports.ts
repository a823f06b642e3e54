import { templates } from '../../io/templates.ts';
import { writeFiles } from '../../io/write-files.ts';
import { renderGithubAnnotations } from '../../report/github.ts';
import { formatJson } from '../../report/json.ts';
import { renderJunitReport } from '../../report/junit.ts';
import { renderMarkdownReport as renderMarkdown } from '../../report/markdown.ts';
import { renderTerminalReport } from '../../report/terminal.ts';
import type { Results } from '../../results/document.ts';

export { renderGithubAnnotations, renderJunitReport, renderTerminalReport };

export const markdownReport = (results: Results): string => renderMarkdown(results, templates);

/** Where to write each report. */
export interface ReportPaths {
  readonly junit?: string;
  readonly markdown?: string;
  readonly json?: string;
}

const REPORTERS = { junit: renderJunitReport, markdown: markdownReport, json: formatJson } as const;

export function writeReports(results: Results, paths: ReportPaths): Promise<void> {
  const formats = Object.keys(REPORTERS) as (keyof ReportPaths)[];
  return writeFiles(
    formats.flatMap((format) =>
      paths[format] === undefined ? [] : [[paths[format], REPORTERS[format](results)] as const],
    ),
  );
}
