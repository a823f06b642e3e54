import { markPersonal } from './personal.ts';

/** The local part may contain `?`, which replaces a number or an apostrophe in the `statement` dimension. */
export const EMAIL =
  /[\p{L}\p{N}_](?:[\p{L}\p{N}._+?-]|(?<=\p{L})'(?=\p{L})){0,63}(?:@|%40)[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63})+/gu;

const WORD = /[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}._+@-]|['’](?=\p{L}{2})){0,127}/u.source;
/** The default name of a cluster, including `NAME's Personal Compute Cluster`. In SQL, the apostrophe is escaped. */
const CLUSTER_SUFFIX = /(?=(?:\\?'|''|’)s (?:\p{Lu}[\w-]* ){0,3}Cluster\b)/u.source;
/** A user name can contain underscores, so everything up to the last one is treated as the name. */
const PREFIXED_NAME = /[\p{L}\p{N}_]{1,255}(?=_[\p{L}\p{N}])/u.source;
const PATH_NAME = String.raw`(?:${EMAIL.source}|${WORD}(?: ${WORD}){1,2}(?=/)|${WORD}(?<!\.))`;

/** The `workload` dimension starts with the object's kind. */
const KIND_PREFIX = '(?:job|cluster|pipeline|warehouse) ';

/** Patterns that are specific enough for any text, such as a message or SQL. Each matches only the name. */
const TEXT_PATTERNS = [
  // `[dev NAME]` itself occurs in descriptions.
  String.raw`(?<=\[dev )(?!NAME\])${WORD}(?: ${WORD}){0,4}(?=[\]%])`,
  `(?<=/(?:Users|Repos)/)${PATH_NAME}`,
  String.raw`(?<![\p{L}\p{N}])(?:(?=\p{Lu})${WORD} ){0,3}${WORD}${CLUSTER_SUFFIX}`,
  // The schema or the object of a three-part name.
  String.raw`(?<=\w\x60?\.\x60?dev_)${PREFIXED_NAME}(?=[\w-]+\x60?\.[\w\x60])`,
  String.raw`(?<=\w\.\w{1,255}\.dev_)${PREFIXED_NAME}`,
];

/** Patterns that apply only to an account's data, since they would also match check ids, metric names and prose. */
const VALUE_PATTERNS = [
  String.raw`(?<=^|\] |^${KIND_PREFIX})(?!\s|${KIND_PREFIX})[^\[\]"/\n\uFDD0]{1,80}?(?=['’][sS] (?:[\w-]+ ){0,3}(?:[Cc]luster|CLUSTER)\b)`,
  String.raw`(?<=(?<![\p{L}\p{N}_])dev_)${PREFIXED_NAME}`,
  // Tag values are in lower case.
  `(?<=(?:^|/workspace)/(?:users|repos)/)${PATH_NAME}`,
  ...TEXT_PATTERNS,
];

const MAY_EMBED_NAME = /\[dev |dev_|\/(?:users|repos)\/|['’]s [\w -]*cluster/i;

function createNameMarker(patterns: readonly string[]): (text: string) => string {
  // Compiled on first use: most runs print no such name.
  let pattern: RegExp | undefined;
  return (text) => {
    if (!MAY_EMBED_NAME.test(text)) return text;
    pattern ??= new RegExp([String.raw`(\uFDD0[^\uFDD1]*\uFDD1)`, ...patterns].join('|'), 'gu');
    return text.replace(pattern, (name, markedText) => markedText ?? markPersonal(name));
  };
}

/** Marks the user names that Databricks writes into a name, a path or a tag value. */
export const markNamesInValue = createNameMarker(VALUE_PATTERNS);

/** The subset of `markNamesInValue` that is safe for all output. */
export const markNamesInText = createNameMarker(TEXT_PATTERNS);
