import { templates } from '../../io/templates.ts';
import { readTableSubject } from '../../plan/table-subject.ts';
import type { RowFormat } from '../../report/rows.ts';
import type { RenderedReport } from '../../report/table-report.ts';
import { renderCommandReport } from '../../report/table-report.ts';
import type { TerminalOptions } from '../../report/text/table.ts';
import { isReadable } from '../../runtime/measure-metrics.ts';
import { runInSession } from '../../runtime/session.ts';
import type { TableReportOptions } from '../../runtime/table-report.ts';
import {
  createCommandReport,
  fetchAllRows,
  findUnknownSubjectGap,
  getReportGaps,
  measureLog,
} from '../../runtime/table-report.ts';
import { parseAccessEntries } from './entries.ts';
import { createAccessView } from './report.ts';
import { compileAccessQuery } from './sql.ts';
import type { Access } from './types.ts';

export interface AccessOptions extends TableReportOptions {
  /** `catalog.schema.table`. */
  readonly table: string;
}

/** Lists the reads, lookups, denied requests, deletions and permission changes of a table in the audit log and lineage. */
export const access = (options: AccessOptions): Promise<Access> =>
  runInSession(options, 'show', async (session) => {
    const subject = readTableSubject(options.table, { columns: false });
    const log = await measureLog(session, {
      metric: 'table_reads',
      window: options.window,
      where: { table: subject.table },
    });
    const context = { ...session.context, unavailableTables: log.unavailableTables };
    const recorded = isReadable(log)
      ? parseAccessEntries(await fetchAllRows(session, compileAccessQuery(subject, log.interval, context)))
      : [];
    // Grants on a schema do not show that it contains a table of this name.
    const mayBeUnknown = isReadable(log) && log.issue && recorded.every(({ object }) => object !== subject.table);
    const unknownGap = mayBeUnknown ? await findUnknownSubjectGap(session, subject, 'audit log') : undefined;
    const gaps = [
      ...getReportGaps(log).filter(({ reason }) => reason !== 'unknown_object'),
      ...(unknownGap ? [unknownGap] : []),
    ];
    const entries = unknownGap ? [] : recorded;
    const status = entries.length > 0 ? 'found' : gaps.length > 0 ? 'inconclusive' : 'none_recorded';
    return {
      ...createCommandReport(session, log, { subject: subject.table, status, gaps }),
      reading: 'at_least',
      entries,
    };
  });

export const renderAccessReport = (
  report: Access,
  format: RowFormat,
  terminalOptions: TerminalOptions,
): RenderedReport => renderCommandReport(report, createAccessView(report), format, terminalOptions, templates);
