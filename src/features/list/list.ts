import { findDimension, findMetric, getSourceInputs, listMetricNames } from '../../catalog/sources.ts';
import { findTable, getFullTableName, getRetention } from '../../catalog/tables.ts';
import { throwDiagnostic, throwOnErrors } from '../../diagnostics/diagnostic.ts';
import { formatSuggestion } from '../../diagnostics/suggest.ts';
import { libraryChecks } from '../../generated/library.ts';
import type { Rows } from '../../model/engine.ts';
import type { Project } from '../../model/project.ts';
import { selectChecks } from '../../plan/select.ts';
import { loadProject } from '../../project/load.ts';
import type { SessionOptions } from '../../runtime/options.ts';

export { formatRows } from '../../report/rows.ts';

export interface ListOptions extends Pick<SessionOptions, 'project' | 'target' | 'vars' | 'select' | 'exclude'> {
  /** A table, whose columns are then listed; or a metric, whose dimensions and parameters are. */
  readonly name?: string;
  /** Lists the library's checks instead of the project's. */
  readonly library?: boolean;
  /** Adds the columns that are too wide for a terminal. */
  readonly full?: boolean;
}

const createRows = (names: readonly string[], records: readonly Readonly<Record<string, unknown>>[]): Rows => ({
  columns: names.map((name) => ({ name, kind: 'string' })),
  rows: records.map((record) => names.map((name) => [record[name] ?? []].flat().join(', '))),
});

function listTables({ catalog, target }: Project, { full }: ListOptions): Rows {
  const records = [...catalog.tables.values()].map((table) => ({
    ...table,
    table: full ? getFullTableName(table, target) : table.table,
    retention_days: getRetention(table, target),
    status: table.status ?? 'GA',
  }));
  const extraColumns = full ? ['scope', 'lag_hours', 'time_column', 'checked_on', 'description'] : [];
  return createRows(['table', 'kind', 'retention_days', 'status', ...extraColumns], records);
}

function listColumns({ catalog, target }: Project, name: string): Rows {
  const table =
    findTable(catalog, target, ['system', ...name.split('.')].slice(-3)) ??
    throwDiagnostic('unknown_table', `there is no table ${name}`, {
      hint: formatSuggestion(name, [...catalog.tables.keys()], '`lakegate list tables` shows them all.'),
    });
  const records = Object.entries(table.columns ?? {}).map(([column, type]) => ({
    column,
    type: type.replace(/,(?=\D)/g, ', '),
  }));
  return createRows(['column', 'type'], records);
}

function listMetrics({ catalog }: Project, { full }: ListOptions): Rows {
  const records = [...catalog.sources.values()].flatMap((source) =>
    Object.entries(source.metrics ?? {}).map(([metric, { unit, description, params }]) => ({
      metric,
      source: source.source,
      unit,
      description,
      parameters: Object.keys({ ...source.params, ...params }),
      dimensions: Object.keys(source.dimensions ?? {}).map((name) =>
        findDimension(source, name)?.map ? `${name}.KEY` : name,
      ),
      tables: getSourceInputs(catalog, source.source).tables.map(({ table }) => table),
    })),
  );
  return createRows(
    ['metric', 'unit', 'description', ...(full ? ['source', 'tables', 'dimensions', 'parameters'] : [])],
    records,
  );
}

function listMetricOptions({ catalog }: Project, name: string): Rows {
  const { source, metric } =
    findMetric(catalog, name) ??
    throwDiagnostic('unknown_metric', `there is no metric ${name}`, {
      hint: formatSuggestion(name, listMetricNames(catalog), '`lakegate list metrics` shows them all.'),
    });
  const dimensions = Object.keys(source.dimensions ?? {}).map((name) => {
    const { map, type = 'string', description } = findDimension(source, name) ?? {};
    return { name: map ? `${name}.KEY` : name, under: 'where, by', type, description };
  });
  const parameters = Object.entries({ ...source.params, ...metric.params }).map(([name, parameter]) => {
    const fallback = parameter.default === undefined ? '' : ` Default: ${JSON.stringify(parameter.default)}`;
    return {
      name,
      under: 'with',
      type: parameter.type,
      description: `${parameter.description ?? ''}${fallback}`.trim(),
    };
  });
  return createRows(['name', 'under', 'type', 'description'], [...dimensions, ...parameters]);
}

function listChecks(project: Project, options: ListOptions): Rows {
  const all = options.library
    ? libraryChecks().map(({ id, description, metric, needs, severity = 'error', labels = [] }) => {
        return { id, description, metric, needs, severity, labels: [labels].flat().map(String) };
      })
    : project.checks.map(({ id, description, subject, owner, severity, labels, groups, limitsFile }) => {
        return {
          id,
          description,
          metric: subject.kind === 'metric' ? subject.metric : subject.kind,
          owner,
          severity,
          labels,
          groups,
          limitsFile,
        };
      });
  const selection = selectChecks<(typeof all)[number]>(all, options);
  throwOnErrors(selection.diagnostics);
  const extraColumns = options.full ? ['metric', 'severity'] : [];
  return createRows(
    ['id', 'description', ...(options.library ? ['needs'] : ['labels', 'owner']), ...extraColumns],
    selection.checks,
  );
}

/** Lists a project's tables, metrics or checks. It opens no connection, and works without a project. */
export function list(kind: 'tables' | 'metrics' | 'checks', options: ListOptions = {}): Rows {
  const { project: directory, target, vars, name, library, select = [] } = options;
  const loaded = loadProject({ directory, target, vars, offline: true, checks: kind === 'checks' && !library });
  throwOnErrors(loaded.diagnostics);
  const project = loaded.project as Project;
  if (kind === 'checks') return listChecks(project, { ...options, select: name ? [...select, name] : select });
  if (kind === 'tables') return name ? listColumns(project, name) : listTables(project, options);
  return name ? listMetricOptions(project, name) : listMetrics(project, options);
}
