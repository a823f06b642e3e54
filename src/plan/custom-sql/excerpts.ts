import type { Node } from '../../sql/ast.ts';
import { getNumericValue, matchCall } from './nodes.ts';

const EXCERPT_FUNCTION =
  /^(substr|substring|substring_index|right|split|split_part|regexp_(extract|extract_all|substr|replace)|replace|translate|overlay|reverse|map_values)$/;
const WHITESPACE_PATTERN = /^(\\[snrt]|[\s+*[\]|])+$/;

/** True if `node` can separate part of a value from the quotes, prefix or map key by which masking recognises it. */
export function isExcerpt(node: Node): boolean {
  const call = matchCall(node, EXCERPT_FUNCTION);
  if (!call) return false;
  const [, argument] = call.args;
  if (/^substr(ing)?$/.test(call.name)) return ![0, 1].includes(getNumericValue(argument) ?? -1);
  return !(call.name.endsWith('replace') && argument?.kind === 'literal' && WHITESPACE_PATTERN.test(argument.value));
}
