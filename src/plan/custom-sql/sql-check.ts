import { getSourcePricing } from '../../catalog/pricing.ts';
import { findMetric, getSourceInputs } from '../../catalog/sources.ts';
import { isEventTable } from '../../catalog/tables.ts';
import { getReportCurrency } from '../../cost/price-basis.ts';
import type { DiagnosticCode } from '../../diagnostics/codes.ts';
import { formatSuggestion } from '../../diagnostics/suggest.ts';
import type { Check, Subject } from '../../model/check.ts';
import type { MetricQueryPlan, RunContext } from '../../model/plan.ts';
import { SqlError } from '../../sql/error.ts';
import type { ReportDiagnostic } from '../diagnostics.ts';
import type { PlanContext } from '../lookback.ts';
import type { SqlPlanner } from '../plan-checks.ts';
import type { QuerySpec } from '../plan-metric.ts';
import { type Analysis, analyzeQuery } from './analysis.ts';
import { limitPriceCurrency } from './currency.ts';
import { createLimitRemoval, findIncompatibilities } from './incompatibilities.ts';
import { collectLiteralReferences } from './literals.ts';
import { createComplexityError } from './memoize.ts';
import { getSelects } from './nodes.ts';
import { findColumnOrigins } from './personal-names.ts';
import { PRICES, readsMoney, USAGE } from './prices.ts';
import { parseUserQuery } from './read-query.ts';
import { applySqlRules, MAX_FINDINGS_PER_RULE, SQL_RULES } from './rules/index.ts';
import { checkOpaqueRelation } from './rules/opaque-relation.ts';
import type { Finding } from './rules/rule.ts';
import { getDiagnosticCode, getSqlSpan } from './sql-diagnostics.ts';
import type { ExecuteLocalSql } from './time/calendar.ts';
import { planScans } from './time/plan-scans.ts';
import { inferQueryTraits } from './traits.ts';

type SqlSubject = Exclude<Subject, { kind: 'metric' }>;

/** Under `allow_sql`, this code disables the price guard. */
const PRICE_GUARD_CODE = 'price_unmatched';
const ALLOWABLE_CODES = [...Object.keys(SQL_RULES), PRICE_GUARD_CODE];

/** The `cost` metric over all usage. It counts the unpriced rows that the query does not count itself. */
function createPriceGuard({ catalog }: RunContext): MetricQueryPlan | undefined {
  const cost = findMetric(catalog, 'cost');
  return cost && { kind: 'metric', name: 'cost', ...cost, params: {}, where: [], additive: true };
}

function createQuerySpec(
  check: Check,
  { kind, allow }: SqlSubject,
  analysis: Analysis,
  context: RunContext,
): QuerySpec {
  const { sql, query, relations, getScope, getMemberTables } = analysis;
  const splices = limitPriceCurrency(analysis, context.target.currency).concat(
    createLimitRemoval(analysis, check) ?? [],
  );
  const inputs = [...relations.values()].map(({ table, source }) =>
    source
      ? getSourceInputs(context.catalog, source)
      : { tables: table ? [table] : [], windowed: table !== undefined && isEventTable(table) },
  );
  const byName = new Map(inputs.flatMap((input) => input.tables).map((table) => [table.table, table]));
  const tables = [...byName.values()];
  const { isCost, ...traits } = inferQueryTraits(analysis, kind);
  const isGuarded = byName.has(USAGE) && readsMoney(analysis) && !allow.includes(PRICE_GUARD_CODE);
  const sources = [...relations.values()].flatMap(({ source }) => source ?? []);
  // A query that reads a price list itself computes its own amounts.
  const readsPriceList = [...relations.values()].some(
    ({ table, source }) => table?.table === PRICES || source === 'prices',
  );
  const pricing = readsPriceList ? undefined : getSourcePricing(context, sources);
  const columnOrigins = findColumnOrigins(analysis);
  const valueReferences = collectLiteralReferences(analysis);
  const [first] = getSelects(query).flatMap((select) => getScope(select).members);
  const hasEvents = inputs.some(({ windowed }) => windowed);
  const subject = hasEvents ? first && getMemberTables(first)[0] : tables[0];
  return {
    queryPlan: {
      kind,
      sql,
      splices,
      ...traits,
      columnOrigins,
      priceGuard: isGuarded ? createPriceGuard(context) : undefined,
    },
    by: check.by.map((name) => ({
      name,
      dimension: {},
      origins: columnOrigins.get(name.toLowerCase()) ?? [],
      keys: [{ sql: name, type: 'string' }],
    })),
    unit: traits.isCount ? 'count' : isCost ? getReportCurrency({ ...context.target, pricing }) : 'number',
    pricing,
    tables,
    optionalTables: [],
    valueReferences: valueReferences.length > 0 ? valueReferences : undefined,
    // A tag table may well be empty; a table of the objects that the query is about may not.
    inventories: tables.filter((table) => table.own_rows || (table === subject && table.kind === 'versions')),
    windowed: hasEvents || (check.window !== undefined && checkOpaqueRelation(analysis).length > 0),
  };
}

/** Reports keys that apply only to metrics and would otherwise be ignored. */
function validateKeys(check: Check, { kind, allow }: SqlSubject, reportDiagnostic: ReportDiagnostic): void {
  const reportConflict = (key: string, hint: string) =>
    reportDiagnostic(`${key}#`, 'conflicting_keys', `${key} does not go with ${kind}`, { hint });
  if (check.where.length > 0) reportConflict('where', "Put the condition in the query's WHERE.");
  if (check.minRows !== undefined) reportConflict('min_rows', `Add HAVING count(*) >= ${check.minRows} to the query.`);
  for (const [index, code] of allow.entries()) {
    if (ALLOWABLE_CODES.includes(code)) continue;
    const hint = formatSuggestion(code, ALLOWABLE_CODES);
    reportDiagnostic(`allow_sql/${index}`, 'unknown_rule', `${code} is not a rule that can be allowed`, { hint });
  }
}

function validateQuery(
  check: Check,
  subject: SqlSubject,
  context: PlanContext,
  reportDiagnostic: ReportDiagnostic,
  execute: ExecuteLocalSql,
): QuerySpec {
  const analysis = analyzeQuery(parseUserQuery(subject.sql, context), context.catalog);
  const reportFinding = (code: DiagnosticCode, { span, message, fix }: Finding, label?: string) =>
    reportDiagnostic(subject.kind, code, message, {
      span: getSqlSpan(check, analysis.origin(span)),
      label,
      hint: fix,
    });
  for (const [code, finding] of findIncompatibilities(analysis, check).slice(0, MAX_FINDINGS_PER_RULE))
    reportFinding(code, finding);
  for (const [code, finding] of applySqlRules(analysis, subject.allow))
    reportFinding(code, {
      ...finding,
      fix: `${finding.fix}\nIf the query is right as it is, add allow_sql: [${code}].`,
    });
  return {
    ...createQuerySpec(check, subject, analysis, context),
    planScans: (planned) => {
      const isOuterLimitRemoved = createLimitRemoval(analysis, check) !== undefined;
      return planScans(planned, { analysis, context, isOuterLimitRemoved, execute, reportFinding }).catch((thrown) => {
        reportSqlError(check, reportDiagnostic, thrown);
        return planned;
      });
    },
  };
}

/** Reports an `SqlError` as a diagnostic, and rethrows any other error. */
function reportSqlError(check: Check, reportDiagnostic: ReportDiagnostic, thrown: unknown): undefined {
  // Thousands of nested references overflow the stack before they exhaust the step budget.
  const failure = thrown instanceof RangeError && /call stack/.test(thrown.message) ? createComplexityError() : thrown;
  if (!(failure instanceof SqlError)) throw failure;
  const details = { span: getSqlSpan(check, failure), hint: failure.hint };
  return reportDiagnostic(check.subject.kind, getDiagnosticCode(failure), failure.message, details);
}

/**
 * Creates the planner that parses a check's query, resolves its tables, and reports patterns that produce a wrong
 * result. `execute` evaluates time conditions.
 */
export const createSqlPlanner =
  (execute: ExecuteLocalSql): SqlPlanner =>
  (check, context, reportDiagnostic) => {
    const subject = check.subject as SqlSubject;
    validateKeys(check, subject, reportDiagnostic);
    try {
      return validateQuery(check, subject, context, reportDiagnostic, execute);
    } catch (thrown) {
      return reportSqlError(check, reportDiagnostic, thrown);
    }
  };
