import { findDimension, getSourceInputs } from '../../catalog/sources.ts';
import { isEventTable } from '../../catalog/tables.ts';
import type { SourceDefinition } from '../../model/formats/source.ts';
import { compileLikePattern } from '../../model/like-pattern.ts';
import type { ValueReference } from '../../model/value-reference.ts';
import type { Expression, Literal, Node } from '../../sql/ast.ts';
import { quoteString } from '../../sql/quote.ts';
import { createValueReference } from '../value-references.ts';
import type { Analysis, Origin } from './analysis.ts';
import { getComparisons, matchNullTest } from './conditions.ts';
import { COALESCE, collectNodes, matchCall } from './nodes.ts';

/** A column of a table or source, with its struct fields or map key in the letter case of the query. */
interface ColumnPath {
  readonly origin: Origin;
  readonly parts: readonly string[];
  /** The functions that are applied to the column, innermost first. */
  readonly functions: readonly string[];
  /** The literals that replace NULL. */
  readonly defaults: readonly string[];
  /** True for an operand of `coalesce`. The compared value may come from any of them. */
  readonly isAlternative?: boolean;
}

interface ComparedLiteral {
  readonly operand: Expression;
  readonly value: string;
  readonly isPattern?: boolean;
  /** True under ILIKE. */
  readonly ignoresCase?: boolean;
  /** True if only the presence of a tag is tested. */
  readonly isKeyTest?: boolean;
}

const TEXT_FUNCTION = /^(lower|lcase|upper|ucase|[lr]?trim)$/;

/** The wildcards before and after the argument of each function that is a form of LIKE. */
const PATTERN_FUNCTIONS: Readonly<Record<string, readonly [string, string]>> = {
  startswith: ['', '%'],
  endswith: ['%', ''],
  contains: ['%', '%'],
};

const isTextLiteral = (node: Node | undefined): node is Literal => node?.kind === 'literal' && node.type === 'string';

function getLiteralText(node: Node): string | undefined {
  if (node.kind === 'cast') return getLiteralText(node.operand);
  return node.kind === 'literal' && /^(string|number)$/.test(node.type) ? node.value : undefined;
}

/** The literals that a row must equal to be selected. As under `where`, excluding a value cannot hide rows. */
function findComparedLiterals({ nodes }: Analysis): ComparedLiteral[] {
  const negated = new Set(collectNodes(nodes.filter((node) => node.kind === 'unary' && node.operator === 'NOT')));
  const pairLiterals = (operand: Expression, candidates: readonly Expression[], isPattern?: boolean) =>
    candidates.flatMap((candidate) => {
      const value = getLiteralText(candidate);
      return value ? { operand, value, isPattern } : [];
    });
  const compared = nodes.flatMap((node): ComparedLiteral[] => {
    const nullTest = negated.has(node) ? undefined : matchNullTest(node);
    if (nullTest?.negated) return [{ operand: nullTest.operand, value: '%', isPattern: true, isKeyTest: true }];
    if (negated.has(node) || ('negated' in node && node.negated)) return [];
    if (node.kind === 'in') return Array.isArray(node.among) ? pairLiterals(node.operand, node.among) : [];
    const [container, element] = matchCall(node, /^array_contains$/)?.args ?? [];
    if (element) return pairLiterals(element, matchCall(container, /^array$/)?.args ?? []);
    if (node.kind === 'call' && node.name === 'map_contains_key') {
      const operand = { ...node, name: 'try_element_at' };
      return [{ operand, value: '%', isPattern: true, isKeyTest: true }];
    }
    if (node.kind === 'like') {
      const patterns = node.operator === 'RLIKE' || node.escape ? [] : pairLiterals(node.operand, node.patterns, true);
      return patterns.map((pattern) => ({ ...pattern, ignoresCase: node.operator === 'ILIKE' }));
    }
    if (node.kind === 'call' && node.args[0] && Object.hasOwn(PATTERN_FUNCTIONS, node.name)) {
      const wildcards = PATTERN_FUNCTIONS[node.name] ?? [];
      return pairLiterals(node.args[0], node.args.slice(1), true).map((pattern) => ({
        ...pattern,
        value: wildcards.join(pattern.value.replace(/[\\%_]/g, '\\$&')),
      }));
    }
    if (node.kind === 'case')
      return node.operand
        ? pairLiterals(
            node.operand,
            node.branches.map(({ condition }) => condition),
          )
        : [];
    return getComparisons(node).flatMap(({ left, operator, right }) =>
      operator === '=' || operator === '<=>' ? pairLiterals(left, [right]) : [],
    );
  });
  // In `:team = 'ALL' OR team = :team`, the value ALL disables the filter.
  const wildcards = new Set(compared.flatMap(({ operand, value }) => (getLiteralText(operand) === value ? value : [])));
  return compared.filter(({ value }) => !wildcards.has(value));
}

/** Creates a function that finds the columns which an expression may be, through aliases, CTEs and functions of text. */
function createPathFinder({ memoize, getOrigins, getDefinitions }: Analysis) {
  const countParts = (node: Node) => getOrigins(node)[0]?.column.split('.').length ?? 0;
  const appendParts = (base: Node, suffix: readonly string[]) =>
    findPaths(base).map((path) => ({ ...path, parts: [...path.parts, ...suffix] }));

  const findPaths: (node: Node) => readonly ColumnPath[] = memoize([], (node: Node) => {
    if (node.kind === 'field') return appendParts(node.operand, [node.name.value]);
    const [map, key] =
      node.kind === 'subscript' ? [node.operand, node.index] : (matchCall(node, /^(try_)?element_at$/)?.args ?? []);
    if (map && isTextLiteral(key)) return appendParts(map, [key.value]);
    if (node.kind === 'cast') return node.type.kind === 'string' ? findPaths(node.operand) : [];
    const [operand, ...otherArguments] = node.kind === 'call' ? node.args : [];
    const textCall = matchCall(node, TEXT_FUNCTION);
    if (operand && textCall && otherArguments.length === 0)
      return findPaths(operand).map((path) => ({ ...path, functions: [...path.functions, textCall.name] }));
    if (operand && matchCall(node, /^nullif$/)) return findPaths(operand);
    const choices = matchCall(node, COALESCE)?.args ?? [];
    const defaults = choices.filter(isTextLiteral).map(({ value }) => value);
    const pathLists = choices.filter((choice) => !isTextLiteral(choice)).map((choice) => findPaths(choice));
    if (pathLists.length > 0 && pathLists.every(({ length }) => length > 0))
      return pathLists.flat().map((path) => ({
        ...path,
        defaults: [...path.defaults, ...defaults],
        isAlternative: path.isAlternative || pathLists.length > 1,
      }));
    if (node.kind !== 'column') return [];
    const getLastParts = (count: number) => node.parts.slice(node.parts.length - count).map(({ value }) => value);
    const [definition, other] = getDefinitions(node);
    if (!definition)
      return getOrigins(node).map((origin) => ({
        origin,
        parts: getLastParts(countParts(node)),
        functions: [],
        defaults: [],
      }));
    return other ? [] : appendParts(definition, getLastParts(Math.max(0, countParts(node) - countParts(definition))));
  });
  return findPaths;
}

/** The source through which to look values up: the one that the query reads, or the table's most general one. */
function findLookupSource(
  { catalog, relations }: Analysis,
  { table, isFromSource }: Origin,
): SourceDefinition | undefined {
  const namedSources = new Set(relations.values().map(({ source }) => source));
  const countDimensions = ({ dimensions = {} }: SourceDefinition) => Object.keys(dimensions).length;
  return [...catalog.sources.values()]
    .filter(
      ({ source }) =>
        (!isFromSource || namedSources.has(source)) && getSourceInputs(catalog, source).tables[0]?.table === table,
    )
    .sort((a, b) => countDimensions(b) - countDimensions(a))[0];
}

/** A source's SQL is a template, so a brace is written as a code point. */
const quoteInTemplate = (text: string) => quoteString(text).replaceAll('{', '\\u007b');

/** The literals that a query compares with a tag or with a dimension of a source, to be verified like `where` values. */
export function collectLiteralReferences(analysis: Analysis): ValueReference[] {
  const { catalog } = analysis;
  const findPaths = createPathFinder(analysis);

  // `CASE WHEN sku_name LIKE '%DLT%' THEN 'pipelines' …` labels rows, and an account need not have every category.
  const labelledNodes = new Set(
    collectNodes(
      analysis.nodes.filter(
        (node) => node.kind === 'case' && node.branches.every(({ result }) => isTextLiteral(result)),
      ),
    ),
  );

  function createReference(path: ColumnPath, compared: ComparedLiteral): ValueReference | undefined {
    const { origin, parts, functions, defaults } = path;
    const { operand, value, isPattern, isKeyTest } = compared;
    const source = findLookupSource(analysis, origin);
    const matchesDefault = (text: string) =>
      isPattern
        ? compileLikePattern(value.toLowerCase()).test(text.toLowerCase())
        : text.toLowerCase() === value.toLowerCase();
    if (!source || defaults.some(matchesDefault)) return undefined;
    const [column = '', key] = parts;
    const caseFunction = functions.findLast((name) => !name.endsWith('trim'));
    for (const name of Object.keys(source.dimensions ?? {})) {
      const { sql, map, ignore_case } = findDimension(source, name) ?? {};
      if (map === column.toLowerCase() && key && parts.length === 2) {
        const reference = createValueReference(catalog, source.source, `${name}.${key}`, isKeyTest ? undefined : value);
        // A tag under `where` matches in any letter case. In SQL it must match as the query compares it.
        const tag = functions.reduce(
          (inner, outer) => `${outer}(${inner})`,
          `try_element_at(${map}, ${quoteInTemplate(key)})`,
        );
        const operator = compared.ignoresCase ? 'ILIKE' : isPattern ? 'LIKE' : '=';
        return reference && { ...reference, isPattern, rows: `${tag} ${operator} ${quoteInTemplate(value)}` };
      }
      if (isKeyTest || sql?.replace(/\['(\w+)'\]/, '.$1') !== parts.join('.').toLowerCase()) continue;
      // As under `where`, a pattern over current state is a search, for which no match is a valid result.
      const table = catalog.tables.get(origin.table);
      if (isPattern && (!table || !isEventTable(table) || labelledNodes.has(operand))) return undefined;
      const reference = createValueReference(catalog, source.source, name, ignore_case ? value.toLowerCase() : value);
      const foldedValue = caseFunction?.startsWith('u') ? value.toUpperCase() : value.toLowerCase();
      // `lower(cloud) = 'AWS'` matches no row.
      const rows = caseFunction && !compared.ignoresCase && foldedValue !== value ? 'false' : undefined;
      return (
        reference && { ...reference, isPattern, rows, ignoresCase: compared.ignoresCase || caseFunction !== undefined }
      );
    }
    return undefined;
  }

  const references = findComparedLiterals(analysis).flatMap((compared) => {
    const paths = findPaths(compared.operand);
    const [reference, ...alternatives] = paths.flatMap((path) => createReference(path, compared) ?? []);
    if (!reference) return [];
    if (!paths.some(({ isAlternative }) => isAlternative)) return alternatives.length === 0 ? reference : [];
    return alternatives.length === paths.length - 1 ? { ...reference, alternatives } : [];
  });
  const getKey = ({ source, field, value, rows, isPattern, ignoresCase, alternatives = [] }: ValueReference): string =>
    [source, field.name, value, rows, isPattern, ignoresCase, ...alternatives.map(getKey)].join();
  return [...new Map(references.map((item) => [getKey(item), item])).values()];
}
