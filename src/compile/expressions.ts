import { replaceJoinedColumns } from '../catalog/sources.ts';
import type { TagDimensionSql } from '../cost/tags.ts';
import type { AggregateQuery, Column } from '../model/aggregate-query.ts';
import type { Measure, SourceDefinition } from '../model/formats/source.ts';
import { quoteIdentifier } from '../sql/quote.ts';
import { type CompileContext, renderSource, renderSql, type Scope } from './source-sql.ts';
import { renderTagDimension } from './tag-rules.ts';

const parenthesize = (sql: string) => (/^[\w.]+$/.test(sql) ? sql : `(${sql})`);

/**
 * Renders the expressions of one statement. A joined column is renamed `JOIN__column`, so that it never makes a
 * column of the source ambiguous, and a join brings only the columns that were used.
 */
export function createExpressionRenderer(source: SourceDefinition, scope: Scope, context: CompileContext) {
  const joinedColumns = new Map<string, Set<string>>();
  const registerJoinedColumn = (join: string, column: string) => {
    joinedColumns.getOrInsertComputed(join, () => new Set()).add(column);
    return `${join}__${column}`;
  };
  const renderExpression = (text: string, query?: AggregateQuery) =>
    renderSql(
      source,
      replaceJoinedColumns(source, text.trim(), registerJoinedColumn),
      { ...scope, ...(query && { params: query.params, named: query.named }) },
      context,
    );

  /** A column in two steps: `lookup` on each source row, and `normalize` on its result, which may be after a roll-up. */
  function renderColumnSteps(
    { sql, mapKey, lowerCase, isNullTest, override }: Column,
    query: AggregateQuery,
  ): TagDimensionSql {
    const expression = parenthesize(renderExpression(sql, query));
    if (mapKey === undefined) return { lookup: lowerCase ? `lower(${expression})` : expression, normalize: String };
    const { lookup, normalize } = renderTagDimension(source, { sql, expression }, mapKey);
    const tag = { lookup: override ? `coalesce(${renderExpression(override, query)}, ${lookup})` : lookup, normalize };
    return isNullTest ? { ...tag, normalize: (value) => `(${tag.normalize(value)} IS NULL)` } : tag;
  }

  function renderColumn(column: Column, query: AggregateQuery): string {
    const { lookup, normalize } = renderColumnSteps(column, query);
    return normalize(lookup);
  }

  const renderMeasure = ({ description: _, at: index, ...texts }: Measure, query: AggregateQuery): Measure => ({
    at: index,
    ...Object.fromEntries(Object.entries(texts).map(([part, text]) => [part, renderExpression(text, query)])),
  });

  /** Call this last, after every expression has been rendered. */
  function renderJoins(names: readonly string[]) {
    const declared = names.map((name) => ({
      name,
      ...(source.joins?.[name] as NonNullable<SourceDefinition['joins']>[string]),
    }));
    const conditions = declared.map(({ name, on }) =>
      Object.entries(on).map(
        ([joinedColumn, sourceExpression]) =>
          `${registerJoinedColumn(name, joinedColumn)} = ${parenthesize(renderExpression(sourceExpression))}`,
      ),
    );
    return declared.map(({ name, source: joined }, index) => ({
      alias: `${name}__join`,
      relation: renderSource(joined, scope, context),
      columns: Array.from(
        joinedColumns.get(name) ?? [],
        (columnName) => `${quoteIdentifier(columnName)} AS ${name}__${columnName}`,
      ).join(', '),
      on: conditions[index]?.join(' AND '),
    }));
  }

  return {
    time: source.time && parenthesize(renderExpression(source.time)),
    column: renderColumn,
    columnSteps: renderColumnSteps,
    measure: renderMeasure,
    joins: renderJoins,
  };
}
