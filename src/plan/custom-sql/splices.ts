import type { Splice } from '../../model/plan.ts';
import type { Instant } from '../../model/time.ts';
import type { Name, Node, Query, Table as Reference, Span } from '../../sql/ast.ts';
import { quoteString } from '../../sql/quote.ts';
import { walk } from '../../sql/walk.ts';
import { readClock, renderClockLiteral } from './clock.ts';
import { getOutputName, toLowerName } from './nodes.ts';
import type { ResolvedRelation } from './relations.ts';

const joinNameParts = (parts: readonly Name[]) => parts.map(toLowerName).join('.');

/** The replacements to apply to a query before it is sent, in source order. */
export function findSplices(
  sql: string,
  query: Query,
  relations: ReadonlyMap<Reference, ResolvedRelation>,
  asOf: Instant,
): Splice[] {
  const splices: Splice[] = [];
  const replace = ({ start, end }: Span, text: string) => splices.push({ start, end, kind: 'text', text });
  const qualifiers = new Set(
    [...relations].flatMap(([{ alias, parts }, { table }]) =>
      table && !alias ? [joinNameParts(parts), joinNameParts(parts.slice(1))] : [],
    ),
  );

  /** A table becomes a subquery under its last name, so `system.billing.usage.sku_name` must lose what is before that. */
  function shortenQualifier(node: Node, qualifier: readonly Name[]): void {
    const last = [3, 2].find(
      (length) => length <= qualifier.length && qualifiers.has(joinNameParts(qualifier.slice(0, length))),
    );
    if (last) replace({ start: node.start, end: (qualifier[last - 1] as Name).start }, '');
  }

  const aliases = new Set<string | undefined>();
  walk(query, (node) => {
    if (node.kind === 'alias') aliases.add(getOutputName(node));
    const declared = node.kind === 'cte' || node.kind === 'lateral_view' ? node : 'alias' in node && node.alias;
    for (const name of declared ? declared.columns : []) aliases.add(toLowerName(name));
  });
  /** In backticks, `current_date` is still the clock, unless the query gives a column that name. */
  function toClockCall(node: Node): Node {
    const name = node.kind === 'column' && node.parts.length === 1 ? (getOutputName(node) as string) : '';
    return name.startsWith('current_') && !aliases.has(name) ? { ...node, kind: 'call', name, args: [] } : node;
  }

  walk(query, (node, parent) => {
    const reading = readClock(toClockCall(node), asOf, parent);
    if (reading) replace(node, renderClockLiteral(reading));
    else if (node.kind === 'table') {
      const { table, source } = relations.get(node) ?? {};
      const location = { start: node.start, end: node.end, alias: node.alias ? undefined : node.parts.at(-1)?.value };
      if (table) splices.push({ ...location, kind: 'table', table });
      if (source) splices.push({ ...location, kind: 'source', source });
    } else if (node.kind === 'select' && /^TABLE/i.test(sql.slice(node.start, node.from?.start))) {
      // TABLE takes a name, and not a subquery.
      replace({ start: node.start, end: node.start + 5 }, 'SELECT * FROM');
    } else if (node.kind === 'column') shortenQualifier(node, node.parts.slice(0, -1));
    else if (node.kind === 'star') shortenQualifier(node, node.qualifier);
    else if (node.kind === 'literal' && node.type === 'string' && /\$\{|.''./s.test(sql.slice(node.start, node.end))) {
      // Databricks would substitute the first and may drop the second.
      replace(node, quoteString(node.value));
    }
    return !reading;
  });
  return splices;
}
