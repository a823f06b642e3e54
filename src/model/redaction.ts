export const REDACTED = '[redacted]';

const TOKEN = new RegExp(
  [
    // Databricks tokens and OAuth secrets. The minimum length allows for a truncated statement.
    /(?:dapi|dose|dkea|dsapi)[0-9a-fA-F]{12,}(?:-\d+)?/,
    /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/,
    /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/,
    /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|AIza[\w-]{35})/,
    /\b(?:sk-(?:proj-|ant-)[\w-]{20,}|(?:sk-|hf_|[sr]k_live_)[A-Za-z0-9]{24,})/,
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-"']*(?:-----END [A-Z ]*PRIVATE KEY-----)?/,
    /(?<=\bBearer )[\w.~+/-]{16,}=*/,
    /(?<=:\/\/[^\s/:@]{1,128}:)[^\s/@]{1,256}(?=@)/,
    /(?<=[?&;](?:sig|X-Amz-Signature|X-Amz-Security-Token|X-Goog-Signature|AccountKey|SharedAccessKey)=)[\w+/][\w%+/=.-]{3,}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const MIN_TOKEN_LENGTH = 10;

/** Replaces each token-shaped string: an access token, a private key, or a password or signature in a URL. */
export const redactTokens = (text: string): string =>
  text.length < MIN_TOKEN_LENGTH ? text : text.replace(TOKEN, REDACTED);

/** One pass, since each construct can contain the delimiters of the others. An unclosed one extends to the end. */
const FREE_TEXT_PART = new RegExp(
  [
    // A backticked name, an e-mail address, a URL or a path. It is kept up to its query string.
    /(`[^`]*`|\b[\w.+-]{1,64}@[\w.-]+(?![\w.-]*[/?])|(?<=\w):\/\/[^\s'"`]*|(?<=\w)\/[\w./-]{0,255}\?[^\s'"`]*)/,
    /(--[^\n]*|#[^\n]*|\/\*.*?(?:\*\/|$))/,
    /""".*?(?:"""|$)|'''.*?(?:'''|$)|\$\$.*?(?:\$\$|$)/,
    /\b[rR](?:'[^']*'|"[^"]*")/,
    // The apostrophe of a contraction in an error message does not open a string.
    /(?!(?<=[a-z]{2}|\bI)'(?:s|t|re|ve|ll|d|m) )'(?:[^'\\]|\\.?|'')*'?|"(?:[^"\\]|\\.?)*"?/,
    /(?<!SQLSTATE: )\b\d[\w.]*/,
    /(?<=(?:password|passwd|pwd|secret|token|key)\w{0,20} ?[=:] ?)[^\s'"`;,)][^\s;,)]*/,
    /(?<=^\s{0,20}SET\s[^=]{1,200}=).+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gis',
);

/** Removes the literals, comments and query strings of a statement, a command or an error message. */
export const redactFreeText = (text: string): string =>
  redactTokens(text).replace(FREE_TEXT_PART, (_, path?: string, comment?: string) =>
    path ? path.replace(/\?[^`]*/, '') : comment ? '' : '?',
  );
