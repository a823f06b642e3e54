import { normalizeTag, resolveTagValue } from '../cost/tags.ts';
import type { Column, Predicate } from '../model/aggregate-query.ts';
import type { Filter, ValueTest } from '../model/check.ts';
import type { SourceDefinition } from '../model/formats/source.ts';
import type { Field, FieldFilter } from '../model/plan.ts';
import type { ReportDiagnostic } from './diagnostics.ts';
import { normalizeCase, readField, readValue } from './fields.ts';

function readTest(field: Field, test: ValueTest, path: string, reportDiagnostic: ReportDiagnostic): ValueTest {
  const requireType = (type: string, operator: string, hint: string) => {
    if ((field.dimension.type ?? 'string') === type) return;
    reportDiagnostic(path, 'bad_filter', `${operator} does not apply to ${field.name}, which is not a ${type}`, {
      hint,
    });
  };
  switch (test.kind) {
    case 'one_of':
      return { ...test, values: test.values.map((value) => value && readValue(field, value, path, reportDiagnostic)) };
    case 'like':
      requireType('string', 'like', 'Give a value or a list of values.');
      if (test.patterns.some((pattern) => /\\(?![%_\\])/.test(pattern.replaceAll('\\\\', '')))) {
        reportDiagnostic(path, 'bad_filter', 'a backslash in a pattern must come before %, _ or another backslash');
      }
      return { ...test, patterns: test.patterns.map((pattern) => normalizeCase(field, pattern)) };
    case 'compare':
      requireType('number', test.comparator, 'Give a value, a list of values or { like: PATTERN }.');
      return { ...test, value: readValue(field, test.value, path, reportDiagnostic) };
    case 'not':
      return { ...test, tests: test.tests.map((inner) => readTest(field, inner, path, reportDiagnostic)) };
  }
}

const testsMissingValue = (test: ValueTest): boolean =>
  test.kind === 'not' ? test.tests.some(testsMissingValue) : test.kind === 'one_of' && test.values.includes(null);

/** A filter cannot be evaluated on an `unknown` value, unless it states how to treat a missing one. */
function hideUnknownValues(field: Field, tests: readonly ValueTest[]): Field {
  const { dimension } = field;
  if (!dimension.unknown || tests.some(testsMissingValue)) return field;
  const hidden = dimension.hidden ? `(${dimension.hidden}) OR (${dimension.unknown})` : dimension.unknown;
  return { ...field, dimension: { ...dimension, hidden } };
}

export function readFilters(
  source: SourceDefinition,
  where: readonly Filter[],
  reportDiagnostic: ReportDiagnostic,
): FieldFilter[] {
  return where.flatMap(({ dimension, tests }) => {
    const path = `where/${dimension}`;
    const field = readField(source, dimension, `${path}#`, reportDiagnostic);
    if (field?.timeGrain)
      reportDiagnostic(`${path}#`, 'bad_filter', `${field.timeGrain}s are chosen by the window`, {
        hint: 'Use window: { from, to }.',
      });
    return field
      ? [
          {
            dimension,
            field: hideUnknownValues(field, tests),
            tests: tests.map((test) => readTest(field, test, path, reportDiagnostic)),
          },
        ]
      : [];
  });
}

export const createDisjunction = (of: readonly Predicate[]): Predicate =>
  of.length === 1 ? (of[0] as Predicate) : { kind: 'any', of };

/** `a` and `a.b` for `a.b.c`. */
export const getAncestors = (name: string) => Array.from(name.matchAll(/\./g), ({ index }) => name.slice(0, index));

/** `*.b.c` and `*.*.c` for `a.b.c`. */
export const getAbbreviations = (name: string) =>
  Array.from(name.matchAll(/\./g), ({ index }, partIndex) => '*.'.repeat(partIndex + 1) + name.slice(index + 1));

/** An object matches by id or by name. With `inherit`, rows about its containers and abbreviations match too. */
export function createPredicate(field: Field, test: ValueTest, inherit = false): Predicate {
  const id = field.keys.at(-1) as Column;
  const { raw, abbreviated } = field.dimension;
  const forms = raw ? [id, { ...id, sql: raw }] : [id];
  const columns = field.label ? [...forms, field.label] : forms;
  // A tag's values stay as typed in the plan, because the `definition` digest includes them.
  const normalize = (value: string) => (field.dimension.map === undefined ? value : normalizeTag(value));
  const resolve = (value: string) => (field.tagRule ? resolveTagValue(field.tagRule, value) : normalize(value));
  const createInPredicates = (names: readonly string[]): Predicate[] =>
    names.length === 0
      ? []
      : columns.map((column) => ({ kind: 'in', column, values: [...new Set(names.map(resolve))] }));
  switch (test.kind) {
    case 'one_of': {
      const names = test.values.filter((value) => value !== null);
      const values = inherit && abbreviated ? [...names, ...names.flatMap(getAbbreviations)] : names;
      const missing = test.values.includes(null) ? forms.map((column): Predicate => ({ kind: 'missing', column })) : [];
      return createDisjunction([
        ...createInPredicates(inherit ? [...values, ...names.flatMap(getAncestors)] : values),
        ...missing,
      ]);
    }
    case 'like':
      return createDisjunction([
        ...test.patterns.flatMap((pattern) =>
          columns.map((column): Predicate => ({ kind: 'like', column, pattern: normalize(pattern) })),
        ),
        ...createInPredicates(
          inherit ? test.patterns.flatMap((pattern) => getAncestors(pattern.replace(/%.*/s, ''))) : [],
        ),
      ]);
    case 'compare':
      return { kind: test.comparator, column: id, value: test.value };
    case 'not':
      return { kind: 'not', of: test.tests.map((inner) => createPredicate(field, inner)) };
  }
}

export const createPredicates = (where: readonly FieldFilter[]): Predicate[] =>
  where.flatMap(({ field, tests }) => tests.map((test) => createPredicate(field, test, field.dimension.inherits)));
