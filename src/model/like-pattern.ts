const LIKE_WILDCARDS: Readonly<Record<string, string>> = { '%': '.*', _: '.' };

/** The regular expression that matches the same strings as the SQL `LIKE` pattern. */
export const compileLikePattern = (pattern: string): RegExp =>
  new RegExp(
    `^${pattern.replace(/%+|\\?./gsu, (token) => LIKE_WILDCARDS[token.charAt(0)] ?? RegExp.escape(token.replace(/^\\/, '')))}$`,
    'su',
  );
