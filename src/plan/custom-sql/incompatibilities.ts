import type { DiagnosticCode } from '../../diagnostics/codes.ts';
import type { Check } from '../../model/check.ts';
import type { Splice } from '../../model/plan.ts';
import type { Query } from '../../sql/ast.ts';
import type { Analysis } from './analysis.ts';
import { getSelects } from './nodes.ts';
import { getGrouping } from './raw-rows.ts';
import type { Finding } from './rules/rule.ts';

function findRowLimit({ limit, offset, body }: Query): Query['limit'] {
  return offset ?? limit ?? (body.kind === 'query' ? findRowLimit(body) : undefined);
}

/** All failing rows are counted and only a sample is shown, so a trailing LIMIT is removed. */
export function createLimitRemoval({ sql, query }: Analysis, { subject }: Check): Splice | undefined {
  const { limit, offset, end } = query;
  if (subject.kind !== 'failing_rows' || limit?.kind !== 'literal' || offset || limit.end !== end) return undefined;
  const before = sql.slice(0, limit.start).trimEnd();
  if (before.slice(-5).toUpperCase() !== 'LIMIT') return undefined;
  return { kind: 'text', start: before.length - 5, end, text: 'LIMIT ALL' };
}

/**
 * Finds constructs that are valid SQL and incompatible with this check, by diagnostic code. `allow_sql` does not apply.
 */
export function findIncompatibilities(analysis: Analysis, check: Check): [DiagnosticCode, Finding][] {
  const [{ query, nodes, relations, getScope }, { subject, by }] = [analysis, check];
  const incompatibilities: [DiagnosticCode, Finding][] = [];
  const countsRows = subject.kind === 'failing_rows';
  const limit = createLimitRemoval(analysis, check) ? undefined : findRowLimit(query);
  if (limit && (countsRows || by.length > 0)) {
    const message = countsRows
      ? 'this cuts off the rows before they are counted, so the count would be too low'
      : 'this cuts off groups before they are evaluated, so a breach could be missed';
    const fix =
      'Remove it: reports show only the first few anyway. If the check is about these rows alone, put the query in a subquery.';
    incompatibilities.push(['cut_off_rows', { span: limit, message, fix }]);
  }
  const [select, secondSelect] = getSelects(query);
  if (countsRows && select && !secondSelect && !select.having && getGrouping(getScope(select))?.length === 0) {
    const message = 'this query gives one row whatever the data, and failing_rows counts rows';
    const fix = 'Use sql instead of failing_rows, and name the value AS value.';
    incompatibilities.push(['always_one_row', { span: select.items[0] ?? select, message, fix }]);
  }
  for (const node of nodes) {
    if (node.kind !== 'other' || !/^(time travel|TABLESAMPLE|WITH options|STREAM|WATERMARK)/.test(node.name)) continue;
    const [relation] = node.children;
    const { table, source } = (relation?.kind === 'table' && relations.get(relation)) || {};
    if (!table && !source) continue;
    const message = `a check reads all of a table as it now stands, so it cannot use ${node.name}`;
    incompatibilities.push([
      'partial_table',
      { span: node, message, fix: 'Remove it. To evaluate an earlier day, pass --as-of.' },
    ]);
  }
  return incompatibilities;
}
