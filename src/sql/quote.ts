import { formatIsoDate, formatIsoTime, type Instant } from '../model/time.ts';

/**
 * The escapes that Databricks documents. `\0` is omitted, since digits after it would make an octal escape. `${` is
 * broken up because Spark substitutes variables even inside a literal.
 */
const ESCAPES: Readonly<Record<string, string>> = {
  '\\': '\\\\',
  "'": "\\'",
  '\b': '\\b',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x1a': '\\Z',
  '${': '$\\{',
};

/** A Databricks SQL string literal. Apostrophes take a backslash, since Databricks may drop a doubled one. */
export function quoteString(text: string): string {
  const escaped = text.replace(
    /[\\']|\$\{|\p{Cc}/gu,
    (match) => ESCAPES[match] ?? `\\u${match.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `'${escaped}'`;
}

export const quoteIdentifier = (name: string): string =>
  /^[a-z_]\w*$/i.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;

/** Carries its offset, so the session's time zone changes nothing. */
export const quoteTimestamp = (instant: Instant): string =>
  `TIMESTAMP '${formatIsoTime(instant).replace('T', ' ').replace('Z', '+00:00')}'`;

export const quoteDate = (instant: Instant): string => `DATE '${formatIsoDate(instant)}'`;
