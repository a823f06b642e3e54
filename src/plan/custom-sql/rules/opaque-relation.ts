import { isEventTable } from '../../../catalog/tables.ts';
import { formatSuggestion } from '../../../diagnostics/suggest.ts';
import { walk } from '../../../sql/walk.ts';
import { isPipe } from '../nodes.ts';
import { lacksCatalog } from '../relations.ts';
import type { Finding, SqlRule } from './rule.ts';

/** These make rows from their arguments, and read nothing. */
const GENERATOR = /^((variant_|pos)?explode(_outer)?|inline(_outer)?|range|stack|json_tuple)$/;

const DESCRIBE = 'describe it under tables/, with its kind, retention and time column';

export const checkOpaqueRelation: SqlRule = ({ query, relations, catalog }) => {
  const findings: Finding[] = [];
  const known = Array.from(catalog.tables.keys(), (name) => (name.split('.').length === 2 ? `system.${name}` : name));
  for (const [reference, { table, source }] of relations) {
    const name = reference.parts.map(({ value }) => value).join('.');
    if (table && isEventTable(table) && !table.time_column) {
      findings.push({
        span: reference,
        message: `the catalog has no time column for ${name}, so it cannot be windowed`,
        fix: `To window it, ${DESCRIBE}.`,
      });
    } else if (!table && !source) {
      const inSystem = lacksCatalog(reference, catalog);
      findings.push({
        span: reference,
        message: inSystem
          ? `${name} names no catalog, so which table it reads would depend on the warehouse's default`
          : `${name} is not in the catalog, so it may be a view that reads past retention unseen`,
        fix: formatSuggestion(
          inSystem ? `system.${name}` : name,
          known,
          `Name a system table in full, or ${DESCRIBE}.`,
        ),
      });
    }
  }
  walk(query, (node, parent) => {
    if (isPipe(node) && parent?.kind === 'query') {
      const message = 'the steps of a |> pipe are not followed, so the other rules cannot validate them';
      findings.push({ span: node, message, fix: 'Write it with SELECT and CTEs.' });
    }
    if (node.kind !== 'table_function' || GENERATOR.test(node.call.name)) return;
    findings.push({
      span: node.call,
      message: `what ${node.call.name}() reads cannot be known, so it cannot be windowed or validated against retention`,
      fix: 'Name the table itself.',
    });
  });
  return findings;
};
