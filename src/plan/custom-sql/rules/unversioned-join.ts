import type { Table } from '../../../model/formats/table.ts';
import type { Node } from '../../../sql/ast.ts';
import type { Origin } from '../analysis.ts';
import { getConjuncts, matchNullTest } from '../conditions.ts';
import { collectNodes, matchCall, matchRowCount } from '../nodes.ts';
import { createAggregateFinder, createDuplicateRowFinder, getGrouping, ranksByTime } from '../raw-rows.ts';
import type { Scope } from '../scopes.ts';
import { isChangeTime, isImmutable, mergesVersions, picksVersion } from '../versions.ts';
import type { Finding, SqlRule } from './rule.ts';

const DELETED = /^delete_time$/;

/** Repeating a row does not change these. */
const IDEMPOTENT_AGGREGATE = /^(min|max|(min|max)_by|first|last|any_value|collect_set|bool_\w+|approx_count_distinct)$/;

const describeNewestFilter = ({ key = [], time_column }: Table) =>
  `keep row_number() OVER (PARTITION BY ${key.join(', ')} ORDER BY ${time_column} DESC) = 1 in a subquery`;

export const checkUnversionedJoin: SqlRule = (analysis) => {
  const { scopes, nodes, usesColumn, usesRowColumn, getOrigins, getMemberTables } = analysis;
  const findVersionTables = createDuplicateRowFinder(
    analysis,
    'versions',
    (scope, table) => picksVersion(analysis, scope, table) || mergesVersions(analysis, scope, table),
  );

  const findAggregates = createAggregateFinder(analysis);

  function findDuplicatingJoins(scope: Scope): Finding[] {
    if (findAggregates(scope)?.every(({ name, distinct }) => distinct || IDEMPOTENT_AGGREGATE.test(name))) return [];
    // Exploded tags, a row of constants and a name lookup add no value that could be duplicated.
    const joined = scope.members.filter(
      (member) => !member.onlyFilters && getMemberTables(member).some(({ kind }) => kind !== 'current'),
    );
    const unresolvedTables = [...new Set(joined.flatMap(findVersionTables))].filter(
      (table) => !picksVersion(analysis, scope, table),
    );
    return (joined.length < 2 ? [] : joined).flatMap((member) =>
      findVersionTables(member)
        .filter((table) => unresolvedTables.includes(table))
        .map((table) => ({
          span: member.node,
          message: `${table.table} holds a row for every version, so this join repeats each row once for every edit`,
          fix: `Join only the newest: ${describeNewestFilter(table)}, or read its source, such as {{source "jobs"}}.`,
        })),
    );
  }

  /** A query that filters on the change time, or that also looks for deletions, reads versions intentionally. */
  const handlesVersions = analysis.memoize(false, (table: Table) => {
    const isOwnTime = (node: Node) => getOrigins(node).some((item) => !item.isAggregated && isChangeTime(item, table));
    const conditions = scopes.flatMap(({ select, joins }) => [select.where, ...joins.map(({ on }) => on)]);
    const seeksDeletion = (node: Node) => matchNullTest(node)?.negated || matchCall(node, /^(max|count)$/);
    return (
      conditions.some((condition) => condition && isOwnTime(condition)) ||
      nodes.some((node) => seeksDeletion(node) && usesColumn(node, table.table, DELETED))
    );
  });

  function findDeletionFilters({ select, members }: Scope): Finding[] {
    const tests = getConjuncts(select.where).filter((node) => matchNullTest(node)?.negated === false);
    return [...new Set(members.flatMap(findVersionTables))].flatMap((table) =>
      tests
        .filter((test) => usesRowColumn(test, table.table, DELETED) && !handlesVersions(table))
        .map((test) => ({
          span: test,
          message: `only the last version in ${table.table} is marked as deleted, so this keeps what was deleted, as it was before`,
          fix: `Take the newest version first (${describeNewestFilter(table)}), and test delete_time outside it. Or read its source, such as {{source "jobs"}}.`,
        })),
    );
  }

  /** A filter applies before a rank of the same SELECT, so it also matches an object's outdated versions. */
  function findOutdatedFilters(scope: Scope, table: Table): Finding[] {
    if (picksVersion(analysis, scope, table) && !ranksByTime(analysis, scope, table)) return [];
    const isMutable = ({ table: name, column, isAggregated, isFromSource }: Origin) =>
      name === table.table && !isAggregated && !isFromSource && !isImmutable(column, table) && !DELETED.test(column);
    return getConjuncts(scope.select.where)
      .filter((test) => collectNodes([test]).some((node) => node.kind === 'column' && getOrigins(node).some(isMutable)))
      .map((test) => ({
        span: test,
        message: `${table.table} holds a row for every version, so this also matches objects that have since changed`,
        fix: `Take the newest version first (${describeNewestFilter(table)}), and filter outside it. Or read its source, such as {{source "jobs"}}.`,
      }));
  }

  /** Grouped by object or by time, a count of versions is intentional. */
  function findVersionCounts(scope: Scope, table: Table): Finding[] {
    const countsEdits = (keys: readonly Node[] = []) =>
      keys
        .flatMap((key) => getOrigins(key))
        .some((origin) => !origin.isAggregated && (origin.column === table.key?.at(-1) || isChangeTime(origin, table)));
    if (picksVersion(analysis, scope, table) || countsEdits(getGrouping(scope))) return [];
    return scope.nodes
      .flatMap((node) => matchRowCount(node) ?? [])
      .filter((count) => !count.distinct && !countsEdits(count.over?.partitionBy))
      .map((count) => ({
        span: count,
        message: `${table.table} holds a row for every version, so this counts an object once for every edit`,
        fix: `Count only the newest: ${describeNewestFilter(table)}, or read its source, such as {{source "jobs"}}.`,
      }));
  }

  return scopes.flatMap((scope) => {
    const findings = [...findDeletionFilters(scope), ...findDuplicatingJoins(scope)];
    if (findings.length > 0) return findings;
    return [...new Set(scope.members.flatMap(findVersionTables))]
      .filter((table) => !handlesVersions(table))
      .flatMap((table) => [...findOutdatedFilters(scope, table), ...findVersionCounts(scope, table)]);
  });
};
