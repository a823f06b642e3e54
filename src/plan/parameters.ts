import { getOwn } from '../catalog/sources.ts';
import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { ParameterValue } from '../model/check.ts';
import { Exact, isDecimal } from '../model/decimal.ts';
import type { Parameter } from '../model/formats/source.ts';
import type { ReportDiagnostic } from './diagnostics.ts';

const TYPE_DESCRIPTIONS = { string: 'one value', number: 'a plain number', list: 'a list', map: 'a map' } as const;

function coerceParameter({ type }: Parameter, value: NonNullable<Parameter['default']>): ParameterValue | undefined {
  if (Array.isArray(value)) return type === 'list' ? value.map(String) : undefined;
  if (typeof value === 'object') return type === 'map' ? (value as ParameterValue) : undefined;
  const text = String(value);
  if (type === 'number') return isDecimal(text) ? Exact(text).toFixed() : undefined;
  return { string: text, list: [text], map: undefined }[type];
}

/** Merges a check's `with` over the defaults of its metric and source. */
export function readParameters(
  metric: string,
  declared: Readonly<Record<string, Parameter>>,
  input: Readonly<Record<string, ParameterValue>>,
  reportDiagnostic: ReportDiagnostic,
): Record<string, ParameterValue> {
  const names = Object.keys(declared);
  for (const name of Object.keys(input).filter((name) => !names.includes(name))) {
    reportDiagnostic(`with/${name}#`, 'unknown_parameter', `${metric} has no parameter ${name}`, {
      hint: names.length > 0 ? formatSuggestion(name, names) : 'It takes none: remove `with`.',
    });
  }
  const values: Record<string, ParameterValue> = {};
  for (const [name, parameter] of Object.entries(declared)) {
    const raw = getOwn(input, name) ?? parameter.default;
    const value = raw === undefined ? undefined : coerceParameter(parameter, raw);
    const details = { hint: parameter.description };
    if (value !== undefined) values[name] = value;
    else if (raw !== undefined)
      reportDiagnostic(`with/${name}`, 'bad_parameter', `${name} takes ${TYPE_DESCRIPTIONS[parameter.type]}`, details);
    else if (!parameter.optional)
      reportDiagnostic('with', 'missing_parameter', `${metric} needs with: { ${name}: … }`, details);
  }
  return values;
}
