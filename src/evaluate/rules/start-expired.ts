import { getFullTableName } from '../../catalog/tables.ts';
import { formatReadableTime } from '../../model/time.ts';
import { getReadableCoverage } from '../context.ts';
import { createTableRule } from './rule.ts';

/** On the last day of a leap year, `year_to_date` starts up to a day before a 365-day retention. */
export const checkWindowStartRetained = createTableRule((context) => {
  const { time } = context.planned;
  const { table, days = 0, retentionDays = Infinity } = time?.lookback ?? {};
  if (!time || !table || days <= retentionDays) return undefined;
  const earliestRow = getReadableCoverage(context, table)?.earliest ?? 0;
  if (earliestRow <= time.current.from) return undefined;
  const name = getFullTableName(table, context.runContext.target);
  return {
    reason: 'history_too_short',
    table: name,
    earliestRow,
    isExpected: true,
    message: `This is day ${days} of the year, and ${name} keeps ${retentionDays} days, so rows from before ${formatReadableTime(earliestRow)} may have expired. The previous day's run covers them.`,
  };
});
