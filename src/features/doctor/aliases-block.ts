import { formatPriceBasis } from '../../cost/price-basis.ts';
import { formatValue } from '../../model/format-value.ts';
import { formatPeriod } from '../../report/wording/scope.ts';
import type { TagAliasDiagnosis } from './types.ts';

/** YAML would not read these plain scalars as text. */
const YAML_KEYWORDS = ['null', 'true', 'false'];

/** A JSON string is a YAML scalar. Control characters are escaped, so that the block is safe to print. */
const formatScalar = (text: string): string =>
  /^[a-z][\w-]*$/.test(text) && !YAML_KEYWORDS.includes(text)
    ? text
    : JSON.stringify(text).replace(
        /[\p{Cc}\p{Zl}\p{Zp}]/gu,
        (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
      );

/** The heading and the YAML lines to paste into `lakegate.yml`. Undefined if there is nothing to report. */
export function formatAliasesBlock(
  diagnosis: TagAliasDiagnosis | undefined,
): { heading: string; lines: string[] } | undefined {
  if (diagnosis?.problem) return { heading: `Tag spellings could not be compared. ${diagnosis.problem}`, lines: [] };
  if (!diagnosis?.suggestions.length) return undefined;
  const { suggestions, currency, pricing } = diagnosis;
  const lines = suggestions.flatMap(({ tag, keys, values }) => [
    `  ${formatScalar(tag)}:`,
    ...(keys.length > 1 || keys[0] !== tag ? [`    keys: [${keys.map(formatScalar).join(', ')}]`] : []),
    ...(values.length > 0 ? ['    aliases:'] : []),
    ...values.flatMap(({ value, spend, aliases }) => [
      `      ${formatScalar(value)}: # ${formatValue(spend, currency)}`,
      ...aliases.map((alias) => `        - ${formatScalar(alias.value)} # ${formatValue(alias.spend, currency)}`),
    ]),
  ]);
  const scope = `Spend is at ${formatPriceBasis(pricing)}, ${formatPeriod(diagnosis)}.`;
  return {
    heading: `These tag spellings look like one value. Remove those that are not, and merge the rest into lakegate.yml. ${scope}`,
    lines: ['tags:', ...lines],
  };
}
