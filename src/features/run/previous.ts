import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { DAY, formatReadableTime } from '../../model/time.ts';
import type { Results } from '../../results/document.ts';
import type { Session } from '../../runtime/session.ts';

/** Findings of an earlier run whose `as_of` is older than this block again. */
export const MAX_PREVIOUS_AGE = 7 * DAY;

/** Throws unless `previous` is an earlier run of the same project and target. `name` identifies it in the error. */
export function validatePreviousScope(previous: Results, name: string, { project, context }: Session): void {
  const { target, asOf } = context;
  if (previous.project !== project.name || previous.target !== target.name) {
    throwDiagnostic(
      'bad_previous',
      `${name} has the results of ${previous.project} on ${previous.target}, and this run is ${project.name} on ${target.name}`,
      { hint: 'Pass the results of the same project and target, or omit --previous.' },
    );
  }
  const previousAsOf = Date.parse(previous.as_of);
  if (!(previousAsOf <= asOf)) {
    throwDiagnostic(
      'bad_previous',
      `${name} has as_of ${previous.as_of}, which is not before this run's as-of time, ${formatReadableTime(asOf)} UTC`,
      { hint: 'Pass the results of an earlier run, or set a later --as-of.' },
    );
  }
}
