import { findDimension, findJoinedMap, getSource } from '../catalog/sources.ts';
import { normalizeTag } from '../cost/tags.ts';
import type { MeasurementSpec, ParameterValue } from '../model/check.ts';
import type { Parameter, SourceDefinition } from '../model/formats/source.ts';
import type { Field, FieldFilter, MetricQueryPlan, ResolvedQuery } from '../model/plan.ts';
import type { Catalog } from '../model/project.ts';
import { KEY_SEPARATOR, type LookupRequest, type ValueReference } from '../model/value-reference.ts';
import { quoteString } from '../sql/quote.ts';
import { findField } from './fields.ts';
import { createPredicate, createPredicates } from './filters.ts';

const isTag = ({ dimension }: Field) => dimension.map !== undefined;

/**
 * A reference to `value` of `dimension`, or to the key of a tag dimension if `value` is unset. `value` is used as it
 * is, except that a tag's is normalised. Undefined if `source` has no such dimension.
 */
export function createValueReference(
  catalog: Catalog,
  source: string,
  dimension: string,
  value?: string,
): ValueReference | undefined {
  const field = findField(getSource(catalog, source), dimension);
  return field && { source, field, value };
}

/** Members of `not` are exempt: excluding a value that does not exist cannot hide rows. */
function collectFilterReferences(source: string, { field, tests }: FieldFilter): ValueReference[] {
  const references = tests.flatMap((test): ValueReference[] => {
    const members = test.kind === 'one_of' ? test.values : test.kind === 'like' ? test.patterns : [];
    const isImpliedByFilter = members.length === 1 && !field.dimension.inherits;
    return members.flatMap((value) =>
      value === null ? [] : { source, field, value, isPattern: test.kind === 'like', isImpliedByFilter },
    );
  });
  return references.length === 0 && isTag(field) ? [{ source, field }] : references;
}

function collectParameterReferences(catalog: Catalog, parameter: Parameter, input: ParameterValue): ValueReference[] {
  if (!parameter.values_of) return [];
  const [source = '', dimension = ''] = parameter.values_of.split('.');
  const holdsKeys = findDimension(getSource(catalog, source), dimension)?.map !== undefined;
  const members = [input].flat().filter((member) => typeof member === 'string');
  return members.flatMap((member) => {
    if (holdsKeys) return createValueReference(catalog, source, `${dimension}.${member}`) ?? [];
    const value = parameter.tag_patterns ? normalizeTag(member) : member;
    const reference = createValueReference(catalog, source, dimension, value);
    return reference ? { ...reference, isPattern: parameter.tag_patterns } : [];
  });
}

/** The values under `where`, `by` and `with` that the user typed. Those of a library check and defaults are omitted. */
export function collectValueReferences(
  { spans, subject }: MeasurementSpec,
  { source, metric, where, params }: MetricQueryPlan,
  by: readonly Field[],
  { catalog, windowed }: { catalog: Catalog; windowed: boolean },
): ValueReference[] {
  // Every key that comes from the library has the span of the `use` entry.
  const isFromLibrary = (path: string) => spans.metric !== undefined && spans[path] === spans.metric;
  // In "no table is named tmp%", the pattern is the subject of the check, and no match is the expected result.
  const searchesCurrentState = !windowed && metric.rows === undefined && !isFromLibrary('metric#');
  const filterReferences = where
    .filter(({ dimension }) => !isFromLibrary(`where/${dimension}#`))
    .flatMap((filter) => collectFilterReferences(source.source, filter))
    .filter(({ isPattern, field }) => !(isPattern && searchesCurrentState && !isTag(field)));
  const keyReferences = isFromLibrary('by#') ? [] : by.filter(isTag).map((field) => ({ source: source.source, field }));
  const parameterReferences = Object.entries({ ...source.params, ...metric.params }).flatMap(([name, parameter]) => {
    const isTyped = subject.kind === 'metric' && Object.hasOwn(subject.with, name) && !isFromLibrary(`with/${name}#`);
    return isTyped && params[name] ? collectParameterReferences(catalog, parameter, params[name]) : [];
  });
  return [...filterReferences, ...keyReferences, ...parameterReferences];
}

function getLookupSource(
  catalog: Catalog,
  { source: name, dimension, isJoinedSource }: LookupRequest,
): SourceDefinition {
  const source = getSource(catalog, name);
  const [head = ''] = dimension.split('.');
  const joined = isJoinedSource && findJoinedMap(source, findDimension(source, head) ?? {});
  if (!joined) return source;
  return {
    ...getSource(catalog, joined.source),
    dimensions: { [head]: { ...findDimension(source, head), map: joined.column } },
  };
}

function createKeysField({ name, dimension }: Field): Field {
  const sql = `array_join(array_sort(map_keys(${dimension.map})), ${quoteString(KEY_SEPARATOR)})`;
  return { name, dimension: {}, keys: [{ sql, type: 'string' }] };
}

export function resolveLookupQuery(request: LookupRequest, catalog: Catalog): ResolvedQuery {
  const { select, params, interval } = request;
  const source = getLookupSource(catalog, request);
  const dimensionField = findField(source, request.dimension) as Field;
  const field = request.ignoresCase
    ? { ...dimensionField, keys: dimensionField.keys.map((key) => ({ ...key, lowerCase: true })) }
    : dimensionField;
  const by = select === 'values' ? [field] : select === 'keys' ? [createKeysField(field)] : [];
  const query = {
    source: source.source,
    params,
    named: false,
    rows: request.rows === undefined ? undefined : ({ sql: request.rows, type: 'boolean' } as const),
    filter: [
      ...createPredicates(request.where ?? []),
      ...(typeof select === 'string' ? [] : [createPredicate(field, select)]),
    ],
    keys: by.flatMap(({ keys }) => keys),
    labels: by.flatMap(({ label }) => label ?? []),
    measures: [],
    interval,
  };
  return { query, by };
}
