import { formatSuggestion } from '../../diagnostics/suggest.ts';
import type { RunContext } from '../../model/plan.ts';
import type { Span } from '../../sql/ast.ts';
import { SqlError } from '../../sql/error.ts';
import { userSqlLimits } from '../../sql/limits.ts';
import { tokenize } from '../../sql/parser/tokenize.ts';
import { quoteIdentifier } from '../../sql/quote.ts';
import { type Spliced, splice } from '../../sql/splice.ts';
import { createVariableRenderer } from './variables.ts';

/** `{{source "usage"}}` is parsed as the table `lakegate_source.usage`. */
export const SOURCE_SCHEMA = 'lakegate_source';

const TAG = /\{\{ *(?:(?<helper>\w+) +(?<quote>["'])(?<name>[^"'{}\n]+)\k<quote> *|[a-z_][\w .-]*)\}\}/gi;
const TAG_HINT = 'Write a variable as {{var "name"}}, and a source as {{source "usage"}}.';

function renderSourceName(name: string, span: Span, { catalog }: RunContext): string {
  if (catalog.sources.has(name)) return `${SOURCE_SCHEMA}.${quoteIdentifier(name)} `;
  throw new SqlError('syntax', `there is no source ${name}`, span, {
    hint: formatSuggestion(name, [...catalog.sources.keys()]),
  });
}

/**
 * Replaces template tags with literals and table names, and removes a trailing semicolon so that the query can be
 * nested.
 */
export function expandTags(sql: string, context: RunContext): Spliced {
  // With a `?` for each tag, the tokenizer tells those in the query from those in a string or a comment.
  const tokens = tokenize(
    sql.replace(TAG, (tag) => '?'.padEnd(tag.length)),
    userSqlLimits,
  );
  const renderVariable = createVariableRenderer(context);
  let next = 0;
  const expansions = [...sql.matchAll(TAG)].flatMap(({ 0: tag, index: start, groups: { helper, name = '' } = {} }) => {
    const span = { start, end: start + tag.length };
    while ((tokens[next]?.end ?? Infinity) <= start) next++;
    const token = tokens[next];
    if (!token || token.start > start) return [];
    if (token.key !== '?') {
      const hint = 'Drop the quotes: {{var "name"}} is a whole literal. Join it to other text with ||.';
      throw new SqlError('syntax', `${tag} inside quotes is not replaced`, span, { hint });
    }
    if (helper === 'source') return { ...span, text: renderSourceName(name, span, context) };
    if (helper !== 'var') throw new SqlError('syntax', `${tag} is not a tag`, span, { hint: TAG_HINT });
    // A literal that touched its neighbour could merge with it: `-` and `-1` into a comment, `r` and `'x'` into a raw string.
    const getSeparator = (neighbour = ' ') => (/[\s(),]/.test(neighbour) ? '' : ' ');
    return {
      ...span,
      text: getSeparator(sql[start - 1]) + renderVariable(name, span, (items) => items) + getSeparator(sql[span.end]),
    };
  });
  const closing = tokens.slice(tokens.findLastIndex(({ key }) => key !== ';') + 1);
  return splice(sql, [...expansions, ...closing.map(({ start, end }) => ({ start, end, text: '' }))]);
}
