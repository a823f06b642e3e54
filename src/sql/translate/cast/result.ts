import { unitSize } from '../../interval-units.ts';
import type { SqlType } from '../../types.ts';
import { isInterval, isMonthInterval } from '../type-rules.ts';
import type { Value } from '../value.ts';
import { cast } from './cast.ts';
import { text } from './text.ts';

function withoutIntervals(type: SqlType): SqlType {
  switch (type.kind) {
    case 'array':
      return { ...type, element: withoutIntervals(type.element) };
    case 'map':
      return { ...type, key: withoutIntervals(type.key), value: withoutIntervals(type.value) };
    case 'struct':
      return { ...type, fields: type.fields.map(({ name, type }) => ({ name, type: withoutIntervals(type) })) };
    default:
      return isInterval(type) ? { kind: 'string' } : type;
  }
}

/** A warehouse sends an interval column as `1-2` or `1 03:00:00.500000000`, and a nested interval as its cast to a string. */
export function asResult(value: Value): Value {
  if (value.type.kind !== 'interval') return cast(value, withoutIntervals(value.type));
  const { year, day, hour, minute, second } = unitSize;
  const [format, ...fields] = isMonthInterval(value.type)
    ? ['%d-%d', `// ${year}`, `% ${year}`]
    : [
        '%d %02d:%02d:%02d.%06d000',
        `// ${day}`,
        `% ${day} // ${hour}`,
        `% ${hour} // ${minute}`,
        `% ${minute} // ${second}`,
        `% ${second}`,
      ];
  const digits = `printf('${format}', ${fields.map((field) => `abs(${value}) ${field}`).join(', ')})`;
  return text(`(CASE WHEN ${value} < 0 THEN '-' ELSE '' END || ${digits})`);
}
