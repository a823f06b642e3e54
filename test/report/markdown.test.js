import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { templates } from '../../src/io/templates.ts';
import { renderMarkdownReport } from '../../src/report/markdown.ts';
import { escapeMarkdown, escapeProse } from '../../src/report/text/markdown.ts';
import { renderedElements } from './parse.js';
import { breach, check, eventful, evidence, group, grouped, results } from './results.js';

const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const textsOf = (markdown, tag) => renderedElements(markdown).flatMap(({ name, text }) => (name === tag ? [text] : []));

describe('the comment', () => {
  const comment = renderMarkdownReport(eventful, templates);

  test('starts with its marker and the verdict, and sorts findings by what they mean for the merge', () => {
    expect(comment).toMatch(/^<!-- lakegate-report -->\n## ❌ lakegate: Failed\n/);
    expect(textsOf(comment, 'h3')).toEqual([
      'New findings',
      'Standing findings, which do not block',
      'Does not block',
      'Resolved',
      'Budgets',
      'Notes',
    ]);
  });

  test('gives each budget its spend, limit, headroom and forecast', () => {
    expect(comment).toContain(
      '| `sales-budget` | 3,100.00 USD | at most 4,200.00 USD | 1,100.00 USD to spare | 4,900.00 USD (over the limit) |',
    );
  });

  test('folds passes away, and keeps grants ready to copy', () => {
    expect(textsOf(comment, 'details')[1]).toContain('full-refreshes');
    expect(textsOf(comment, 'pre')).toEqual(['GRANT USE CATALOG ON CATALOG system TO `<principal>`;\n']);
  });
});

test('20 failures are the 20 rows of one table, with their details folded', () => {
  const comment = renderMarkdownReport(results(many(20, (index) => check(`c-${index}`, breach))), templates);
  const [summary] = comment.split('<details>');
  expect(textsOf(summary, 'table')).toHaveLength(1);
  expect(textsOf(summary, 'code')).toEqual(many(20, (index) => `c-${index}`));
  expect(textsOf(comment, 'details')[0]).toContain('c-19: fail');
});

describe('the size of the comment', () => {
  const huge = '$|<'.repeat(20_000);

  test.each([
    [
      '10,000 failing groups',
      [
        grouped(
          'teams',
          many(10_000, (at) => group(`team-${at}`, breach)),
        ),
      ],
      /9,975 more groups: 9,975 failed/,
    ],
    [
      '5,000 failing checks',
      many(5000, (at) => check(`c-${at}`, breach)),
      /Left out to fit a comment:\*\* 4,900 more findings/,
    ],
    ['5,000 passes', many(5000, (at) => check(`c-${at}`)), /4,800 more passing checks/],
    [
      'texts that are each too long for it',
      many(20, (at) =>
        grouped(`c-${at}`, [group(huge, { ...breach, message: huge })], {
          description: huge,
          runbook: huge,
          owner: huge,
          where: huge,
          sample: { columns: [huge], rows: [[huge]] },
          evidence: evidence({ notes: [huge] }),
        }),
      ),
      /`c-0`: fail[\s\S]*more findings/,
    ],
  ])('holds with %s, and says what was left out', (_, checks, leftOut) => {
    const comment = renderMarkdownReport(results(checks), templates);
    expect(comment.length).toBeLessThan(65_000);
    expect(comment).toMatch(leftOut);
  });
});

describe('escaping', () => {
  const pieces = [...'\\`*_[]()<>|~&#!@$=+-.:;"\' a1', 'www.', 'http://', '&amp;', '<b>', '1. ', '---', 'a@b.co'];

  test('any text renders as itself, in a paragraph and in a table cell', async () => {
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((some) => some.join('').trim());
    await fc.assert(
      fc.property(texts.filter(Boolean), (text) => {
        const escaped = escapeMarkdown(text);
        const elements = renderedElements(`${escaped}\n\n| h | i |\n| - | - |\n| ${escaped} | end |`);
        const shown = elements.filter(({ name }) => !/^(page|table|thead|tbody|tr|th|span)$/.test(name));
        expect(shown.map(({ name, text }) => [name, text.replaceAll('\u200b', '')])).toEqual([
          ['p', text],
          ['td', text],
          ['td', 'end'],
        ]);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  test('nothing is left for GitHub to turn into a mention, a reference, an emoji or a formula', () => {
    const [{ text }] = renderedElements(escapeMarkdown('@team #12 GH-3 :tada: https://example.com'));
    expect(text).not.toMatch(/@team|#12|GH-3|:tada:|:\/\//);
    expect(escapeMarkdown('$x$')).toBe('<span>$</span>x<span>$</span>');
  });

  test('a web address in a runbook stays a link, and nothing else does', () => {
    const elements = renderedElements(escapeProse('See [this](x) and https://example.com/a_b?c=1.\nThen stop.'));
    expect(elements.filter(({ name }) => name === 'a').map(({ attributes }) => attributes.href)).toEqual([
      'https://example.com/a_b?c=1',
    ]);
    expect(elements[1].text).toBe('See [this](x) and https://example.com/a_b?c=1.Then stop.');
  });
});
