import { getExcerptPath } from '../../catalog/personal-columns.ts';
import type { ColumnOrigins } from '../../model/plan.ts';
import type { Node } from '../../sql/ast.ts';
import type { Analysis } from './analysis.ts';
import { getOutputName } from './nodes.ts';
import { getOutput } from './scopes.ts';

/** For each alias anywhere in a query, the table columns whose values it can contain. An alias cannot evade masking. */
export function findColumnOrigins({ query, scopes, getOrigins }: Analysis): ColumnOrigins {
  const origins = new Map<string, string[]>();
  function addOrigins(name: string | undefined, node: Node | undefined): void {
    if (node === undefined) return;
    const paths = getOrigins(node)
      .filter(({ isTested }) => !isTested)
      .map(({ column, isExcerpt }) => (isExcerpt ? getExcerptPath(column) : column));
    origins.set(name ?? '', [...new Set([...(origins.get(name ?? '') ?? []), ...paths])]);
  }
  for (const { select } of scopes) for (const item of select.items) addOrigins(getOutputName(item), item);
  // A column list, or the first side of a UNION, names columns by their position.
  const outputs = [getOutput(query), ...scopes.flatMap(({ members }) => members)];
  for (const [positions, selects] of new Map(outputs.map(({ positions, selects }) => [positions, selects]))) {
    for (const [name, index] of positions) for (const { items } of selects) addOrigins(name, items[index]);
  }
  return origins;
}
