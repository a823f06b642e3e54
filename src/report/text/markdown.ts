import { sanitizeLine, sanitizeText } from '../../diagnostics/printable.ts';

// An underscore between letters or digits cannot start emphasis, and names are full of them.
const PUNCTUATION = /[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![a-z0-9])_|_(?![a-z0-9])/gi;
const BLOCK_START = /^ *(?:\d+(?=[.)](?: |$))|(?=[#=]|[-+](?![\d.])))/;

// GitHub finds mentions, references, emoji and bare links in the rendered text, where a backslash is already gone.
const TRIGGER = /@|[#!](?=\d)|GH-(?=\d)|www(?=\.)|:(?=\/\/|[a-z][\w+-]{0,40}:)/gi;
const ZERO_WIDTH_SPACE = '&#8203;';

// GitHub documents a span as the way to keep two dollar signs from enclosing a formula.
const DOLLAR = '<span>$</span>';

const CODE_OR_WEB_ADDRESS = /((?<!`)`[^`\n]+`(?!`)|https?:\/\/[\w./?=&%#+~:-]*[\w/])/;

/** Text that stays text, on one line, wherever it is put in a markdown page: a paragraph, a heading or a table cell. */
export function escapeMarkdown(text: string): string {
  return sanitizeText(text)
    .trim()
    .replace(PUNCTUATION, '\\$&')
    .replace(BLOCK_START, '$&\\')
    .replace(TRIGGER, `$&${ZERO_WIDTH_SPACE}`)
    .replaceAll('$', () => DOLLAR)
    .replaceAll('\t', ' ')
    .replaceAll('\n', '<br>');
}

/** Escapes part of a sentence, and keeps its leading and trailing space. */
const escapeFragment = (text: string): string => text.replace(/\S(?:.*\S)?/s, escapeMarkdown).replace(/\s+/g, ' ');

/** For prose such as a runbook. Code spans are kept, and a URL becomes an autolink. */
export const escapeProse = (text: string): string =>
  text
    .trim()
    .split(CODE_OR_WEB_ADDRESS)
    .map((part, index) =>
      index % 2 === 0 ? escapeFragment(part) : part[0] === '`' ? formatCodeSpan(part.slice(1, -1)) : `<${part}>`,
    )
    .join('');

const createFence = (text: string, minLength: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length + 1), minLength));

/** A code span. Text that a table cell cannot contain in backticks is escaped instead. */
export const formatCodeSpan = (text: string): string =>
  /[`|]|^\s*$/.test(text) ? escapeMarkdown(text) : `\`${sanitizeLine(text)}\``;

export function formatCodeBlock(text: string, language = ''): string {
  const fence = createFence(text, 3);
  return `${fence}${language}\n${sanitizeText(text).trimEnd()}\n${fence}`;
}
