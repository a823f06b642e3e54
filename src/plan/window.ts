import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { RawWindow } from '../model/check.ts';
import { DAY, formatReadableTime, HOUR, type Instant, parseInstant } from '../model/time.ts';
import { CALENDAR_WINDOWS, RETENTION_WINDOW, type Window } from '../model/windows.ts';
import type { ReportDiagnostic } from './diagnostics.ts';

const ROLLING = /^(\d{1,5}) ?(?:(h)(?:ours?)?|(d)(?:ays?)?|w(?:eeks?)?)$/;
const NAMED_WINDOWS = [...Object.keys(CALENDAR_WINDOWS), RETENTION_WINDOW];
const WINDOW_FORMS = `Use hours, days or weeks (24h, 30d, 4w), { from, to }, or one of: ${NAMED_WINDOWS.join(', ')}.`;

export const TIME_FORMS = 'Write the year first, as in 2027-01-31 or 2027-01-31T14:00:00Z.';

export const readTime = (text: string, path: string, reportDiagnostic: ReportDiagnostic): Instant | undefined =>
  parseInstant(text) ?? reportDiagnostic(path, 'bad_date', `${text} is not a valid date`, { hint: TIME_FORMS });

function readFixedWindow(raw: Exclude<RawWindow, string>, reportDiagnostic: ReportDiagnostic): Window | undefined {
  const from = readTime(raw.from, 'window/from', reportDiagnostic);
  const to = raw.to === undefined ? undefined : readTime(raw.to, 'window/to', reportDiagnostic);
  if (from === undefined) return undefined;
  if (to === undefined) return { kind: 'fixed', name: `since ${formatReadableTime(from)}`, from };
  if (to > from) return { kind: 'fixed', name: `${formatReadableTime(from)} to ${formatReadableTime(to)}`, from, to };
  return reportDiagnostic(
    'window/to',
    'bad_window',
    `window.to (${raw.to}) must be later than window.from (${raw.from})`,
    {
      hint: '`to` is outside the window, and a bare date is its midnight: one day runs from that date to the next.',
    },
  );
}

/** `retainedDays` is the length of `window: retention`. */
export function readWindow(
  raw: RawWindow,
  retainedDays: number,
  fiscalYearStart: number | undefined,
  reportDiagnostic: ReportDiagnostic,
): Window | undefined {
  if (typeof raw !== 'string') return readFixedWindow(raw, reportDiagnostic);
  const text = raw.trim().toLowerCase();
  if (text === RETENTION_WINDOW) return { kind: 'rolling', name: text, length: retainedDays * DAY };
  const [, count, hours, days] = ROLLING.exec(text) ?? [];
  if (Number(count) > 0) {
    const unit = hours ? HOUR : days ? DAY : 7 * DAY;
    return { kind: 'rolling', name: `${Number(count)}${hours ?? days ?? 'w'}`, length: Number(count) * unit };
  }
  const name = text.replace(/[ -]/g, '_');
  if (Object.hasOwn(CALENDAR_WINDOWS, name)) {
    const calendarName = name as keyof typeof CALENDAR_WINDOWS;
    return { kind: 'calendar', name: calendarName, unit: CALENDAR_WINDOWS[calendarName].unit, fiscalYearStart };
  }
  return reportDiagnostic('window', 'bad_window', `${raw} is not a window`, {
    hint: formatSuggestion(name, NAMED_WINDOWS, WINDOW_FORMS),
  });
}
