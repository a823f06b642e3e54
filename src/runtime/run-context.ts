import type { CompileContext } from '../compile/source-sql.ts';
import { throwDiagnostic } from '../diagnostics/diagnostic.ts';
import { templates } from '../io/templates.ts';
import type { Project } from '../model/project.ts';
import type { TableCoverage } from '../model/query-result.ts';
import type { Instant } from '../model/time.ts';
import { parseInstant } from '../model/time.ts';
import type { PlanContext } from '../plan/lookback.ts';
import { TIME_FORMS } from '../plan/window.ts';
import type { SessionOptions } from './options.ts';

/** A clock, a project and its table coverage. */
export interface ExecutionContext extends PlanContext, CompileContext {
  /** By table name. Each table is probed once, and contexts with the same clock can share the map. */
  readonly coverage: Map<string, Promise<TableCoverage>>;
}

function parseTimeOption(input: string | Date | undefined, flag: string): Instant | undefined {
  if (input === undefined) return undefined;
  const instant = typeof input === 'string' ? parseInstant(input) : input.getTime();
  if (instant !== undefined && instant >= 0) return instant;
  return throwDiagnostic('bad_date', `${flag} ${input} is not a valid date`, { hint: TIME_FORMS });
}

/** Reads the clock once, so that every stage uses the same time. */
export function createRunContext(
  { catalog, target, timezone, fiscalYearStart, vars, quotedVars }: Project,
  options: SessionOptions,
): ExecutionContext {
  const now = Math.floor(Date.now() / 1000) * 1000;
  const asOf = parseTimeOption(options.asOf, '--as-of') ?? now;
  const rerunOn = parseTimeOption(options.rerunOn, '--rerun-on');
  return {
    catalog,
    target,
    timezone,
    fiscalYearStart,
    vars,
    quotedVars,
    templates,
    now,
    asOf,
    rerunOn,
    coverage: new Map(),
  };
}
