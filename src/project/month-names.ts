const ENGLISH_NAMES = 'january february march april may june july august september october november december'.split(
  ' ',
);

const OTHER_LOCALES = ['de', 'fr', 'es', 'it', 'nl', 'pt'];

/** Spreadsheets' abbreviations of March that are not a prefix of its name. */
const MARCH_ABBREVIATIONS = ['mrz', 'mrt'];

let localizedNames: readonly string[] | undefined;

function findByPrefix(names: readonly string[], prefix: string): number | undefined {
  const months = new Set(names.flatMap((name, index) => (name.startsWith(prefix) ? (index % 12) + 1 : [])));
  return months.size === 1 ? [...months][0] : undefined;
}

/** The month from 1 to 12 whose name starts with `text`, which needs three letters or more. */
export function parseMonthName(text: string): number | undefined {
  const prefix = text.toLowerCase().normalize();
  if (prefix.length < 3) return undefined;
  const month = MARCH_ABBREVIATIONS.includes(prefix) ? 3 : findByPrefix(ENGLISH_NAMES, prefix);
  if (month) return month;
  localizedNames ??= OTHER_LOCALES.flatMap((locale) => {
    const { format } = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    return ENGLISH_NAMES.map((_, index) => format(Date.UTC(2000, index)).toLowerCase());
  });
  return findByPrefix(localizedNames, prefix);
}
