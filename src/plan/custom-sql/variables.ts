import { getOwn } from '../../catalog/sources.ts';
import { formatSuggestion } from '../../diagnostics/suggest.ts';
import type { RunContext } from '../../model/plan.ts';
import type { Node, Query, Span } from '../../sql/ast.ts';
import { SqlError } from '../../sql/error.ts';
import { userSqlLimits } from '../../sql/limits.ts';
import { quoteString } from '../../sql/quote.ts';
import { walk } from '../../sql/walk.ts';

/** Only a number in canonical form is rendered as a number: `007` stays a string. */
const renderLiteral = (value: string): string =>
  /^(true|false|-?(0|[1-9]\d{0,27})(\.\d{1,10})?)$/.test(value) ? value : quoteString(value);

/** Creates a function that renders a variable as SQL. A dotted name that is not a variable is a key of a map. */
export function createVariableRenderer({ vars, quotedVars }: RunContext) {
  let length = 0;
  return (name: string, span: Span, formatList: (items: string) => string): string => {
    const createSyntaxError = (message: string, hint?: string) => new SqlError('syntax', message, span, { hint });
    const [outer = '', key = ''] = name.split('.');
    const mapValue = getOwn(vars, outer);
    const value: unknown =
      getOwn(vars, name) ?? (typeof mapValue === 'object' ? getOwn({ ...mapValue }, key) : undefined);
    if (value === undefined) {
      const hint = formatSuggestion(name, Object.keys(vars), `Set it under vars, or pass --var ${name}=VALUE.`);
      throw createSyntaxError(`there is no variable ${name}`, hint);
    }
    if (typeof value !== 'string' && !Array.isArray(value))
      throw createSyntaxError(`the variable ${name} is a map, which has no literal`);
    const render = quotedVars?.includes(name) ? quoteString : renderLiteral;
    const text = Array.isArray(value) ? formatList(value.map(render).join(', ')) : render(value);
    length += text.length;
    if (length <= userSqlLimits.bytes) return text;
    throw new SqlError('too_large', `the variables take the statement past ${userSqlLimits.bytes / 1024} KiB`, span);
  };
}

/** `:name`, or a dashboard's `:range.min`. */
function getParameterName(node: Node): string | undefined {
  if (node.kind === 'other') return /^the parameter :(.*)$/s.exec(node.name)?.[1];
  const outer = node.kind === 'field' ? getParameterName(node.operand) : undefined;
  return node.kind === 'field' && outer ? `${outer}.${node.name.value}` : undefined;
}

/** The literals that replace a query's parameters, since no values are bound on the warehouse. */
export function findParameterReplacements(query: Query, context: RunContext): (Span & { text: string })[] {
  const renderVariable = createVariableRenderer(context);
  const replacements: (Span & { text: string })[] = [];
  walk(query, (node, parent) => {
    const name = getParameterName(node);
    if (name !== undefined) {
      const formatList = (items: string) =>
        parent?.kind === 'in' && parent.operand !== node ? items : `array(${items})`;
      replacements.push({ start: node.start, end: node.end, text: ` ${renderVariable(name, node, formatList)} ` });
    } else if (node.kind === 'other' && /^(a parameter marker|variable substitution)/.test(node.name)) {
      const hint = 'Write a variable as {{var "name"}} or :name, outside any quotes.';
      throw new SqlError('syntax', `${node.name} is given no value`, node, { hint });
    }
    return name === undefined;
  });
  return replacements;
}
