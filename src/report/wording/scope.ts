import { isPriced, labelMoney } from '../../cost/price-basis.ts';
import { formatCount } from '../../model/format-value.ts';
import { formatReadableTime } from '../../model/time.ts';
import type { CheckResult, Results, Timestamp } from '../../results/document.ts';
import type { PullRequest } from '../../results/pull-request.ts';
import { filterPresent } from './lists.ts';

export const formatTime = (time: Timestamp): string => formatReadableTime(Date.parse(time));

export const formatPeriod = ({ from, to }: { from: Timestamp; to: Timestamp }): string =>
  `${formatTime(from)} to ${formatTime(to)}`;

/**
 * `30d: 2026-12-03 to 2027-01-02, as recorded through 2027-01-01 12:00`. A report that has stated its as-of time may
 * pass it, and a window that ends then is `30d from 2026-12-03`.
 */
export function formatWindow({ window }: Pick<CheckResult, 'window'>, asOf?: Timestamp): string {
  if (!window) return 'current state';
  const through = window.recorded_through ? `, as recorded through ${formatTime(window.recorded_through)}` : '';
  // The name of a fixed window only repeats its dates.
  if (/\d{4}\D\d/.test(window.name)) return formatPeriod(window) + through;
  return `${window.name}${window.to === asOf ? ` from ${formatTime(window.from)}` : `: ${formatPeriod(window)}`}${through}`;
}

/** A zero from an empty result states what was recorded, not what happened. */
export function formatNoneRecorded({ window }: Pick<CheckResult, 'window'>): string {
  if (!window) return 'none recorded in the current state';
  const { covered = { from: window.from, to: window.recorded_through ?? window.to } } = window;
  if (!covered) return 'none recorded, though no row shows that the window is covered';
  return `none recorded between ${formatTime(covered.from)} and ${formatTime(covered.to)}`;
}

function formatComparison({ kind, periods, per_day }: NonNullable<CheckResult['comparison']>): string {
  const change = per_day ? 'change in the daily mean' : 'change';
  return kind === 'usual'
    ? `${change} against the median of the same window on the four weeks before`
    : `${change} against ${periods.map(formatPeriod).join(', ')}`;
}

/** What was measured: `cost at list price by tag.team where product = JOBS`. */
export function formatSubject({ metric, by, where, comparison, evidence }: CheckResult): string {
  const subject = filterPresent([
    isPriced(evidence) ? labelMoney(metric ?? 'custom SQL', evidence.pricing) : (metric ?? 'custom SQL'),
    by && by.length > 0 && `by ${by.join(', ')}`,
    where && `where ${where}`,
  ]).join(' ');
  return comparison ? `${subject}; ${formatComparison(comparison)}` : subject;
}

export const formatLocation = ({ location }: CheckResult): string =>
  location ? `${location.file}:${location.line}` : '';

/** A check's location and owner. */
export const formatOrigin = (check: CheckResult): string =>
  filterPresent([formatLocation(check), check.owner && `owner ${check.owner}`]).join(' · ');

export const SYNTHETIC = 'synthetic data';

const formatBase = ({ base, base_commit }: PullRequest): string =>
  base_commit && !base_commit.startsWith(base) ? `${base} (${base_commit.slice(0, 7)})` : base;

/** `acme on prod, as of 2027-01-02 16:00 UTC`. */
export const formatRunScope = ({
  project,
  target,
  synthetic,
  as_of,
  previous,
  pull_request,
}: Pick<Results, 'project' | 'target' | 'synthetic' | 'as_of' | 'previous' | 'pull_request'>): string =>
  `${project} on ${target}${synthetic ? ` (${SYNTHETIC})` : ''}, as of ${formatTime(as_of)} UTC` +
  (pull_request ? `, against ${formatBase(pull_request)}${pull_request.approved ? ', approved' : ''}` : '') +
  (previous ? `, compared with the run as of ${formatTime(previous.as_of)}` : '') +
  (previous?.expired ? ', which is over 7 days old, so its findings block' : '');

export const formatRunTime = ({ run_at, statements, duration_ms }: Results): string =>
  `Run at ${formatTime(run_at)} UTC: ${formatCount(statements, 'statement')} in ${(duration_ms / 1000).toFixed(1)} s`;
