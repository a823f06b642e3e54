import type { Expression, Node } from '../../../sql/ast.ts';
import { walk } from '../../../sql/walk.ts';
import { getComparisons, getConjuncts, isTest, matchNullTest } from '../conditions.ts';
import { containsNode, getOutputName, getSelects, isPipe, matchCall, toLowerName } from '../nodes.ts';
import type { Member, Scope } from '../scopes.ts';
import type { EventTimes } from './event-times.ts';
import { findAggregatedAges, findOrderedAggregates, findOrderedLimits } from './order-dependence.ts';
import type { Scan, TimeLogic } from './scans.ts';

/** A join on equal times. Filtering both sides to one window does not change which rows match. */
interface AlignedJoin {
  readonly node: Node;
  readonly scans: readonly Scan[];
}

const COMPARING_FUNCTION = /^(nullif|decode|equal_null|array_contains|contains|(starts|ends)with|regexp_like)$/;

/** The steps of a pipe are not analysed, so any mention of a time column in one counts. */
function findPipedTimes({ query, scans }: EventTimes): TimeLogic[] {
  const found: TimeLogic[] = [];
  walk(query, (pipe) => {
    if (!isPipe(pipe)) return true;
    walk(pipe, (node) => {
      for (const scan of node.kind === 'column' ? scans.values() : [])
        if (scan.getTimeType(getOutputName(node as Expression) as string))
          found.push({ scan, node, construct: 'event time in a |> pipe' });
    });
    return false;
  });
  return found;
}

/** `usage AS u(a, b, …)` renames a table's columns by position, so its time columns cannot be followed. */
const findRenamedScans = ({ scans }: EventTimes): TimeLogic[] =>
  [...scans.values()]
    .filter(({ member }) => member.positions.size > 0)
    .map((scan) => ({ scan, node: scan.member.node, construct: 'a table alias with a column list' }));

/** The relations and subqueries whose rows remove rows from the result. */
function findAntiJoinSides({ query, scopes, getColumnMembers }: EventTimes): Node[] {
  const sides: Node[] = [];
  walk(query, (node) => {
    if (node.kind === 'join' && node.type === 'ANTI') sides.push(node.right);
    if (node.kind === 'set_operation' && node.operator === 'EXCEPT') sides.push(node.right);
    if (node.kind === 'unary' && node.operator === 'NOT') sides.push(node.operand);
    if (node.kind === 'in' && node.negated && 'kind' in node.among) sides.push(node.among);
  });
  for (const { select, joins } of scopes) {
    const nullMembers = getConjuncts(select.where).flatMap((conjunct) => {
      const test = matchNullTest(conjunct);
      return test?.operand.kind === 'column' && !test.negated ? getColumnMembers(test.operand) : [];
    });
    for (const { type, right } of joins)
      if (type === 'LEFT' && nullMembers.some(({ node }) => containsNode(right, node))) sides.push(right);
  }
  return sides;
}

/** Finds the time logic of each scan. Constructs come before plain conditions, since they explain a refusal better. */
export function findTimeLogic(times: EventTimes, isOuterLimitRemoved: boolean): TimeLogic[] {
  const { query, nodes, scopes, getMemberScans, getTimeReads, getMemberOrigins, createDependencyTest } = times;
  const isShifted = createDependencyTest(
    (node) => node.kind === 'binary' || (node.kind === 'call' && !/^((to_)?date|(date_)?trunc)$/.test(node.name)),
  );
  const constructs = [
    ...findOrderedAggregates(times),
    ...findOrderedLimits(times, isOuterLimitRemoved),
    ...findPipedTimes(times),
    ...findRenamedScans(times),
  ];
  const conditions: TimeLogic[] = [];
  const alignedJoins: AlignedJoin[] = [];

  function classifyTest(node: Node): void {
    const reads = getTimeReads(node);
    const readScans = [...new Set(reads.map(({ scan }) => scan))];
    if (new Set(reads.map(({ lineage }) => lineage[0])).size < 2 && !times.relatesTimes(node)) {
      conditions.push(...readScans.map((scan) => ({ scan, node })));
      return;
    }
    const comparisons = getComparisons(node);
    const isAligned =
      comparisons.length > 0 &&
      comparisons.every(({ left, operator }) => /^(=|<=>)$/.test(operator) && !isShifted(left));
    const isSelfJoin = new Set(readScans.map(({ table }) => table)).size === 1;
    const construct = isSelfJoin ? 'a self-join over time' : 'a join over time';
    if (isAligned) alignedJoins.push({ node, scans: readScans });
    else constructs.push(...readScans.map((scan) => ({ scan, node, construct })));
  }

  function getTests({ select, joins, nodes: scopeNodes }: Scope): Node[] {
    const operands = scopeNodes.flatMap((node): (Expression | undefined)[] => {
      if (node.kind === 'pivot') return [node.key];
      if (node.kind === 'case') return node.operand ? [node.operand] : node.branches.map(({ condition }) => condition);
      return node.kind === 'call'
        ? [node.filter, matchCall(node, /^(iff?|count_if|bool_\w+|any|some|every)$/)?.args[0]]
        : [];
    });
    const splitOperands = (node: Expression | undefined): Expression[] =>
      node?.kind === 'binary' && /^(AND|OR)$/.test(node.operator)
        ? [...splitOperands(node.left), ...splitOperands(node.right)]
        : node
          ? [node]
          : [];
    return [select.where, select.having, select.qualify, ...joins.map(({ on }) => on), ...operands].flatMap(
      splitOperands,
    );
  }
  const comparisons = nodes.filter((node) =>
    node.kind === 'call' ? COMPARING_FUNCTION.test(node.name) : isTest(node),
  );
  for (const node of new Set([...comparisons, ...scopes.flatMap(getTests)])) classifyTest(node);

  for (const { joins, members } of scopes) {
    for (const node of joins) {
      const memberScans = members.flatMap(getMemberScans);
      const hasColumn = (member: Member, name: string) =>
        member.positions.has(name) || getMemberOrigins(member, name).length > 0;
      // A natural join is on the columns that both sides have.
      const names = (
        node.natural
          ? memberScans.flatMap(({ table, timeColumn }) => [timeColumn, table.date_column ?? timeColumn])
          : []
      )
        .filter((name) => members.filter((member) => hasColumn(member, name)).length > 1)
        .concat(node.using?.map(toLowerName) ?? []);
      const joinsOnTime = (member: Member, scan: Scan) =>
        names.some((name) => getMemberOrigins(member, name).some(({ column }) => scan.getTimeType(column)));
      const joined = members.flatMap((member) => getMemberScans(member).filter((scan) => joinsOnTime(member, scan)));
      if (joined.length > 1) alignedJoins.push({ node, scans: joined });
      else conditions.push(...joined.map((scan) => ({ scan, node })));
    }
  }

  // INTERSECT and EXCEPT join their sides on every column.
  walk(query, (node) => {
    if (node.kind !== 'set_operation' || node.operator === 'UNION') return;
    const sides = [node.left, node.right].map((side) =>
      getSelects(side).flatMap(({ items }) => items.flatMap(getTimeReads)),
    );
    const scans = sides.flat().map(({ scan }) => scan);
    if (sides.every(({ length }) => length > 0)) alignedJoins.push({ node, scans });
    else constructs.push(...scans.map((scan) => ({ scan, node, construct: `${node.operator} on event time` })));
  });

  const testedScans = new Set(conditions.map(({ scan }) => scan));
  constructs.push(...findAggregatedAges(times).filter(({ scan }) => !testedScans.has(scan)));

  const scansWithLogic = new Set([...constructs, ...conditions].map(({ scan }) => scan));
  if (scansWithLogic.size === 0) return [];
  const joinedScans = alignedJoins
    .filter((join) => join.scans.some((scan) => scansWithLogic.has(scan)))
    .flatMap(({ node, scans }) => scans.map((scan) => ({ scan, node, construct: 'a join on event time' })));
  const members = scopes.flatMap((scope) => scope.members);
  const antiJoins = findAntiJoinSides(times).flatMap((node) =>
    members
      .filter((member) => containsNode(node, member.node))
      .flatMap(getMemberScans)
      .map((scan) => ({ scan, node, construct: 'an anti-join to earlier rows' })),
  );
  return [...antiJoins, ...constructs, ...joinedScans, ...conditions];
}
