import { DAY, getStartOfDay, type Instant } from '../../model/time.ts';
import type { Node } from '../../sql/ast.ts';
import { quoteDate, quoteTimestamp } from '../../sql/quote.ts';
import { getComparisons } from './conditions.ts';
import { getOutputName } from './nodes.ts';

export interface ClockReading {
  readonly type: 'date' | 'timestamp' | 'seconds';
  readonly instant: Instant;
}

const FUNCTIONS = new Map<string, ClockReading['type']>([
  ['current_date', 'date'],
  ['curdate', 'date'],
  ['current_timestamp', 'timestamp'],
  ['now', 'timestamp'],
  ['getdate', 'timestamp'],
  ['localtimestamp', 'timestamp'],
  ['unix_timestamp', 'seconds'],
]);
const DAYS_FROM_TODAY = new Map([
  ['yesterday', -1],
  ['today', 0],
  ['tomorrow', 1],
]);

/** A string that is compared with a column is cast to the column's type, which system tables put in its name. */
function inferComparedType(literal: Node, parent: Node | undefined): string | undefined {
  const other = parent && getComparisons(parent).find(({ left }) => left === literal)?.right;
  const name = (other && getOutputName(other)) ?? '';
  return name.endsWith('_date') ? 'date' : name.endsWith('_time') ? 'timestamp' : undefined;
}

/** `DATE 'today'`, `CAST('now' AS TIMESTAMP)` and `event_date = 'yesterday'` read the clock too. */
function parseSpecialValue(node: Node, parent: Node | undefined): [type: string | undefined, word: string] | undefined {
  if (node.kind === 'literal')
    return [node.type === 'string' ? inferComparedType(node, parent) : node.type, node.value];
  if (node.kind === 'cast' && node.operand.kind === 'literal') return [node.type.kind, node.operand.value];
  if (node.kind !== 'call' || node.args.length !== 1 || node.args[0]?.kind !== 'literal') return undefined;
  return [node.name.replace(/^to_/, ''), node.args[0].value];
}

/** The value of `node` at `asOf`, if it reads the clock. */
export function readClock(node: Node, asOf: Instant, parent?: Node): ClockReading | undefined {
  const createReading = (type: ClockReading['type']) => ({
    type,
    instant: type === 'date' ? getStartOfDay(asOf) : asOf,
  });
  if (node.kind === 'call' && node.args.length === 0) {
    const type = FUNCTIONS.get(node.name.replace(/^(system\.)?builtin\./, ''));
    return type && createReading(type);
  }
  const [raw, text = ''] = parseSpecialValue(node, parent) ?? [];
  const type = raw?.replace(/_[nl]tz$/, '');
  if (type !== 'date' && type !== 'timestamp') return undefined;
  const word = text.trim().toLowerCase();
  const days = DAYS_FROM_TODAY.get(word);
  if (days !== undefined) return { type, instant: getStartOfDay(asOf) + days * DAY };
  return word === 'now' ? createReading(type) : undefined;
}

export function renderClockLiteral({ type, instant }: ClockReading): string {
  if (type === 'seconds') return `CAST(${Math.floor(instant / 1000)} AS BIGINT)`;
  return type === 'date' ? quoteDate(instant) : quoteTimestamp(instant);
}
