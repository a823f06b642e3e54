import { quoteIdentifier } from '../sql/quote.ts';

/**
 * The `GRANT` statements that let `principal` read `tables` (full names). `information_schema` needs no schema grant.
 */
export function buildGrantStatements(tables: readonly string[], principal = '<principal>'): string[] {
  const grantee = quoteIdentifier(principal);
  const grants = tables.flatMap((name) => {
    const [catalog, schema] = name.split('.').map(quoteIdentifier);
    const catalogGrant = `GRANT USE CATALOG ON CATALOG ${catalog} TO ${grantee};`;
    const schemaGrant = `GRANT USE SCHEMA, SELECT ON SCHEMA ${catalog}.${schema} TO ${grantee};`;
    return schema === 'information_schema' ? [catalogGrant] : [catalogGrant, schemaGrant];
  });
  return [...new Set(grants)];
}
