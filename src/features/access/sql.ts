import type { CompileContext } from '../../compile/source-sql.ts';
import { renderSource } from '../../compile/source-sql.ts';
import type { TableSubject } from '../../model/table-reports.ts';
import { MAX_REPORT_ROWS } from '../../model/table-reports.ts';
import type { Interval } from '../../model/time.ts';
import { getAbbreviations, getAncestors } from '../../plan/filters.ts';
import { quoteString } from '../../sql/quote.ts';

export function compileAccessQuery({ table }: TableSubject, interval: Interval, context: CompileContext): string {
  return context.templates.render('sql/table-access', {
    events: renderSource('table_access', { scan: [interval], params: {} }, context),
    names: [table, ...getAncestors(table), ...getAbbreviations(table)].map(quoteString).join(', '),
    limit: MAX_REPORT_ROWS + 1,
  });
}
