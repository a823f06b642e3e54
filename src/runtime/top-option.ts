import { throwDiagnostic } from '../diagnostics/diagnostic.ts';

/** Validates the `top` option of a command. */
export function parseTopOption(top: number | string | undefined): number | undefined {
  if (top === undefined) return undefined;
  if (Number.isInteger(Number(top)) && Number(top) > 0) return Number(top);
  return throwDiagnostic('bad_flag', `--top cannot be ${top}`, { hint: 'Use an integer above 0, such as 10.' });
}
