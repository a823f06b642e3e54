import type { Rows } from '../../model/engine.ts';
import type { TemplateHelpers, Templates } from '../../model/templates.ts';
import { escapeMarkdown, escapeProse, formatCodeBlock, formatCodeSpan } from '../text/markdown.ts';
import { formatMarkdownTable } from '../text/markdown-table.ts';
import type { DisplayStatus } from '../wording/status.ts';

const ICONS: Readonly<Record<DisplayStatus, string>> = {
  fail: '❌',
  error: '💥',
  inconclusive: '❓',
  waived: '⏸️',
  warn: '⚠️',
  too_early: '⏳',
  pass: '✅',
};

/** A message's `GRANT` statements go in a code block, from where they can be copied as they are. */
const formatMessage = (text: string): string =>
  text
    .split(/((?:^ *GRANT .*;$\n?)+)/m)
    .map((part, index) => (index % 2 ? formatCodeBlock(part.replace(/^ +/gm, ''), 'sql') : escapeMarkdown(part)))
    .filter(Boolean)
    .join('\n\n');

/** Renders templates under `templates/reports`. Their contexts hold plain text, which these helpers escape. */
export function createMarkdownRenderer(templates: Templates): (name: string, context: object) => string {
  const render = (name: string, context: object) => `${templates.render(`reports/${name}`, context, helpers).trim()}\n`;
  const helpers: TemplateHelpers = {
    text: (text: string) => escapeMarkdown(text),
    prose: (text: string) => escapeProse(text),
    code: (text: string) => formatCodeSpan(text),
    codeBlock: (text: string, language: string) => formatCodeBlock(text, language),
    message: formatMessage,
    icon: (displayStatus: DisplayStatus) => ICONS[displayStatus],
    table: (rows: Rows) => formatMarkdownTable(rows),
    include: (name: string, context: object) => render(name, context).trimEnd(),
  };
  return render;
}
