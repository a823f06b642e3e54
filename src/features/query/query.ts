import { rewriteQuery } from '../../compile/custom-sql.ts';
import { createWarning, throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { markRows } from '../../evaluate/sql-sample.ts';
import { EngineError, type Rows } from '../../model/engine.ts';
import { analyzeQuery } from '../../plan/custom-sql/analysis.ts';
import { limitPriceCurrency } from '../../plan/custom-sql/currency.ts';
import { findColumnOrigins } from '../../plan/custom-sql/personal-names.ts';
import { findPriceJoins } from '../../plan/custom-sql/prices.ts';
import { mapErrorSpan, parseUserQuery } from '../../plan/custom-sql/read-query.ts';
import { lacksCatalog } from '../../plan/custom-sql/relations.ts';
import { applySqlRules } from '../../plan/custom-sql/rules/index.ts';
import { getDiagnosticCode } from '../../plan/custom-sql/sql-diagnostics.ts';
import type { SessionOptions } from '../../runtime/options.ts';
import { reportDiagnostics } from '../../runtime/planning.ts';
import { runInSession } from '../../runtime/session.ts';
import type { Span } from '../../sql/ast.ts';
import { SqlError } from '../../sql/error.ts';

export { formatRows } from '../../report/rows.ts';

export interface QueryOptions extends SessionOptions {
  /** One read-only Databricks SQL query. It may use `{{var "name"}}` and `{{source "name"}}`. */
  readonly sql: string;
  /** What to call the text in a message. */
  readonly path?: string;
}

const MARK = '/* lakegate */ ';

/** Runs one query with its clock pinned to the as-of time. It is not windowed, and carries no evidence. */
export const query = ({ sql, path = 'query', ...options }: QueryOptions): Promise<Rows & { synthetic: boolean }> =>
  runInSession(options, 'show', async ({ context, connection, options: sessionOptions }) => {
    let toOriginalSpan = (span: Span) => span;
    try {
      const parsed = parseUserQuery(sql, context);
      const unqualified = [...parsed.relations.keys()].find((reference) => lacksCatalog(reference, context.catalog));
      if (unqualified && context.target.type !== 'databricks') {
        const hint = `Write system.${parsed.sql.slice(unqualified.start, unqualified.end)}.`;
        throw new SqlError('unknown_table', 'this table names no catalog', parsed.origin(unqualified), { hint });
      }
      const analysis = analyzeQuery(parsed, context.catalog);
      // `query` has no window, so it may read any relation.
      const warnings = applySqlRules(analysis, ['opaque_relation']).map(([code, { span, message, fix }]) =>
        createWarning(code, message, { span: { file: { path, text: sql }, ...parsed.origin(span) }, hint: fix }),
      );
      reportDiagnostics(warnings, sessionOptions);
      const splices =
        findPriceJoins(analysis).length > 0 ? limitPriceCurrency(analysis, context.target.currency) : parsed.splices;
      const { text, origin } = rewriteQuery({ ...parsed, splices }, undefined, context);
      toOriginalSpan = ({ start, end }) =>
        parsed.origin(origin({ start: start - MARK.length, end: end - MARK.length }));
      const result = await connection.execute(MARK + text);
      const rows = sessionOptions.showIdentities ? result.rows : markRows(result, findColumnOrigins(analysis));
      return { ...result, rows, synthetic: context.target.type === 'demo' };
    } catch (failure) {
      const cause = failure instanceof EngineError && failure.fault !== 'missing_table' ? failure.cause : failure;
      if (!(cause instanceof SqlError)) throw failure;
      const { start, end = 0, message, hint } = mapErrorSpan(cause, toOriginalSpan);
      const span = start === undefined ? undefined : { file: { path, text: sql }, start, end };
      return throwDiagnostic(getDiagnosticCode(cause), message, { span, hint });
    }
  });
