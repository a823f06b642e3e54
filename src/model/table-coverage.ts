import type { Table } from './formats/table.ts';
import type { TableCoverage } from './query-result.ts';
import { DAY, HOUR, type Interval } from './time.ts';

/** How long a sparse table, or a whole export, may have no row before that needs an explanation. */
export const MAX_SILENCE = 48 * HOUR;

/** A long weekend, from Friday to Monday. */
const MAX_IDLE_DAYS = 4;
const MIN_ACTIVE_DAYS = 4;

export const getMaxSilence = ({ max_silence_hours: hours }: Table): number =>
  hours === undefined ? MAX_SILENCE : hours * HOUR;

/** True if billing shows activity that the table should have recorded, long after its last row. */
export const hasStopped = (table: Table, coverage: TableCoverage): boolean =>
  coverage.kind === 'readable' && (coverage.activity?.last ?? 0) > (coverage.latest ?? 0) + getMaxSilence(table);

/**
 * The runs of days without rows that are longer than a long weekend. `days` are counted from the epoch. An account that
 * works on fewer than `MIN_ACTIVE_DAYS` days in the week on each side is idle by habit, so its gap is not a hole.
 */
export function findHoles(days: readonly number[]): Interval[] {
  const isActiveWeek = (firstDay: number) =>
    days.filter((day) => day >= firstDay && day < firstDay + 7).length >= MIN_ACTIVE_DAYS;
  return days
    .toSorted((a, b) => a - b)
    .flatMap((day, index, sorted) => {
      const firstEmptyDay = (sorted[index - 1] ?? day) + 1;
      const isHole = day - firstEmptyDay > MAX_IDLE_DAYS && (isActiveWeek(firstEmptyDay - 7) || isActiveWeek(day));
      return isHole ? { from: firstEmptyDay * DAY, to: day * DAY } : [];
    });
}
