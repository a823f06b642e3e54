import { findTable } from '../../catalog/tables.ts';
import type { Table } from '../../model/formats/table.ts';
import type { RunContext } from '../../model/plan.ts';
import type { Catalog } from '../../model/project.ts';
import type { Table as Reference } from '../../sql/ast.ts';
import { toLowerName } from './nodes.ts';
import { SOURCE_SCHEMA } from './tags.ts';

/** A relation that a query names: a table of the catalog, a source, or neither. */
export interface ResolvedRelation {
  readonly table?: Table;
  readonly source?: string;
}

/** Every catalog has an information_schema, and all of its views are current state that the caller's grants filter. */
function findInformationSchemaView(parts: readonly string[], { catalog, target }: RunContext): Table | undefined {
  const [first, schema, name = ''] = parts;
  if (parts.length !== 3 || schema !== 'information_schema' || parts.some((part) => part.includes('.')))
    return undefined;
  const template = catalog.tables.get(`${schema}.${name}`) ?? {
    kind: 'current',
    retention_days: 'current',
    own_rows: name.endsWith('_tags') ? undefined : 'true',
    caveat: 'Shows only the objects that the caller may see.',
  };
  const isSystem = first === 'system' || first === target.catalog.toLowerCase();
  return { ...template, table: parts.slice(isSystem ? 1 : 0).join('.') };
}

/** `billing.usage`, as written after `USE CATALOG system`. Which table that is would depend on the warehouse. */
export const lacksCatalog = ({ parts }: Reference, catalog: Catalog): boolean =>
  parts.length === 2 && catalog.tables.has(parts.map(toLowerName).join('.'));

export function resolveRelation(reference: Reference, context: RunContext): ResolvedRelation {
  const { catalog, target } = context;
  const [schema, name, extra] = reference.parts.map(({ value }) => value);
  if (schema === SOURCE_SCHEMA && name && !extra && catalog.sources.has(name)) return { source: name };
  const parts = reference.parts.map(toLowerName);
  return { table: findTable(catalog, target, parts) ?? findInformationSchemaView(parts, context) };
}
