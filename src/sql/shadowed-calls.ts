import type { Cte, Name, Node, Query, Relation } from './ast.ts';
import { resolveCtes } from './tables-in.ts';
import { walk } from './walk.ts';

/**
 * The offsets of calls without brackets, such as `current_date`, whose FROM clause has a column of the same name.
 * Spark resolves those to the column.
 */
export function findShadowedCalls(sql: string, query: Query): Set<number> {
  const offsets = new Set<number>();
  if (!/current_|session_user/i.test(sql)) return offsets;
  const ctes = resolveCtes(query);

  /** `visited` ends the search at a CTE that is recursive or referenced twice. */
  function hasColumn(node: Node | undefined, name: string, visited: Set<Cte>): boolean {
    const includesName = (names: readonly Name[]) => names.some(({ value }) => value.toLowerCase() === name);
    const search = (child: Node | undefined) => hasColumn(child, name, visited);
    if (node && 'alias' in node && node.alias?.columns.length) return includesName(node.alias.columns);
    switch (node?.kind) {
      case 'table':
        return search(ctes.get(node));
      case 'cte':
        if (visited.has(node)) return false;
        visited.add(node);
        return node.columns.length > 0 ? includesName(node.columns) : search(node.query);
      case 'derived':
        return search(node.query);
      case 'query':
        return search(node.body);
      case 'set_operation':
        return search(node.left);
      case 'join':
        return search(node.left) || search(node.right);
      case 'lateral_view':
        return includesName(node.columns) || search(node.input);
      case 'select':
        return node.items.some((item) => {
          if (item.kind === 'alias') return includesName(item.names);
          if (item.kind === 'column') return includesName(item.parts.slice(-1));
          return (item.kind === 'star' || (item.kind === 'call' && item.name === name)) && search(node.from);
        });
      default:
        return false;
    }
  }

  function visit(root: Node, from: Relation | undefined): void {
    walk(root, (node) => {
      if (node !== root && (node.kind === 'query' || node.kind === 'select')) {
        const select = node.kind === 'query' ? node.body : node;
        visit(node, select.kind === 'select' ? select.from : undefined);
        return false;
      }
      const isBareCall = node.kind === 'call' && node.end - node.start === node.name.length;
      if (isBareCall && hasColumn(from, node.name, new Set())) offsets.add(node.start);
      return true;
    });
  }

  visit(query, query.body.kind === 'select' ? query.body.from : undefined);
  return offsets;
}
