import { describe, expect, test } from 'vitest';
import { templates } from '../../src/io/templates.ts';
import { renderGithubAnnotations } from '../../src/report/github.ts';
import { renderJunitReport } from '../../src/report/junit.ts';
import { renderMarkdownReport } from '../../src/report/markdown.ts';
import { renderTerminalReport } from '../../src/report/terminal.ts';
import { elementsOf, renderedElements } from './parse.js';
import { breach, check, eventful, evidence, group, grouped, results } from './results.js';

const reports = {
  terminal: (run) => renderTerminalReport(run),
  junit: (run) => elementsOf(renderJunitReport(run))[0].text,
  markdown: (run) => renderedElements(renderMarkdownReport(run, templates))[0].text.replaceAll('\u200b', ''),
};

describe.each(Object.entries(reports))('the %s report', (_, read) => {
  const said = (run) => read(run).replace(/\s+/g, ' ');

  test('leaves out nothing that a reader needs', () => {
    const report = said(eventful);
    const needed = [
      'synthetic data',
      'list price',
      'Run at 2027-03-20 06:05 UTC',
      'month_to_date',
      ', as recorded through 2027-03-19 18:00',
      'rows from 2026-03-20',
      '4,320.55 USD, expected at most 4,200.00 USD (120.55 USD over)',
      '1,100.00 USD to spare',
      '7,050.10 USD (over the limit)',
      'JOBS 3,000.00 USD (69.4%)',
      '+20%, expected at most 25% (5 points to spare)',
      '1,200.00 USD now, 1,000.00 USD before',
      'none recorded between 2027-03-01 and 2027-03-19 18:00',
      '(new)',
      '(standing)',
      'was 4,500.00 USD (fail), now 3,100.00 USD (pass)',
      'Waiver: tag.team = web, up to 5,000.00 USD, until 2027-04-30 (Migration)',
      'Expired waiver: the whole check, until 2027-02-28',
      'Unused waiver: the whole check',
      'Accepted caveat (unpriced_usage): NEW_SKU has no price.',
      '12 usage rows',
      'Not evaluated: tag.team = interns',
      'PREMIUM_SQL',
      'Runbook: Look at cost by job first',
      'Tags cannot be added to past usage.',
    ];
    expect(needed.filter((text) => !report.includes(text))).toEqual([]);
  });

  test.each([
    ['USD', '4200.001', { at_most: '4200' }, '-0.001', '4,200.001 USD, expected at most 4,200.00 USD (0.001 USD over)'],
    ['USD', '10.004', { below: '10.004' }, '0', '10.004 USD, expected below 10.004 USD (at the limit)'],
    ['percent', '98.999', { at_least: '99' }, '-0.001', '98.999%, expected at least 99% (0.001 points short)'],
    ['seconds', '3599', { at_least: '3600' }, '-1', '59.98 min, expected at least 1 h (1 s short)'],
    ['seconds', '6001', { at_most: '6000' }, '-1', '1.6669 h, expected at most 100 min (1 s over)'],
    ['count', '0', { between: ['1', '5'] }, '-1', '0, expected between 1 and 5 (1 short)'],
    ['count', '7', { between: ['1', '5'] }, '-2', '7, expected between 1 and 5 (2 over)'],
  ])('never rounds a breach to its limit: %s %s', (unit, value, limits, headroom, sentence) => {
    expect(said(results([check('c', { ...breach, unit, value, expect: limits, headroom })]))).toContain(sentence);
  });

  test('gives a pass on no groups its unit and its headroom', () => {
    const none = { value: null, headroom: undefined, groups: [], reading: 'none_recorded' };
    expect(said(results([check('c', none)]))).toMatch(/ 0\.00 USD.*4,200\.00 USD to spare/);
  });

  test('says why a pass has no value', () => {
    const small = { value: null, headroom: undefined, message: 'Not evaluated: under 50.00 USD in both periods.' };
    expect(said(results([check('c', small)]))).toContain(small.message);
  });

  test("keeps users' text as text", () => {
    const text = `a'\\&|\${x}]]>]]><b>*_\``;
    const report = read(results([grouped('c', [group(`${text}\u001b`, breach)])]));
    expect(report).toContain(`${text}␛`);
  });
});

test("users' text starts no CI command, wherever it is put and however it wraps", () => {
  const text = `${'word '.repeat(12)}::error::a ##vso[task.complete]\n ::notice::b\r::debug::c ##[error]d\u001b[2J`;
  const everywhere = {
    description: text,
    runbook: text,
    owner: text,
    where: text,
    evidence: evidence({ notes: [text] }),
  };
  const sample = { columns: [text], rows: [[text]] };
  const run = results([grouped('c', [group(text, { ...breach, message: text })], { ...everywhere, sample })], {
    project: text,
  });
  for (let width = 60; width <= 80; width++) {
    expect(renderTerminalReport(run, { width })).not.toMatch(/^\s*::|##vso\[|##\[|[^\P{Cc}\n]/mu);
  }
  expect(renderGithubAnnotations(run)).toMatch(/^::error file=[^\p{Cc}]*\n$/u);
  expect(renderGithubAnnotations(run)).not.toMatch(/##vso\[|##\[/);
});

describe('annotations', () => {
  const heads = (run, prefix) => renderGithubAnnotations(run, prefix).match(/^::.*?::/gm);

  test("mark the check's line, and are errors only where the run is blocked", () => {
    expect(heads(eventful, './infra/a,b/')).toEqual([
      '::error file=infra/a%2Cb/checks/cost.yml,line=2,title=finance-budget%3A fail (new)::',
      '::error file=infra/a%2Cb/checks/cost.yml,line=2,title=night-grants%3A inconclusive (schema_unavailable%2C new)::',
      '::warning file=infra/a%2Cb/checks/cost.yml,line=2,title=team-budgets%3A fail (standing)::',
      '::warning file=infra/a%2Cb/checks/cost.yml,line=2,title=spend-spike%3A warn::',
      '::notice file=infra/a%2Cb/checks/cost.yml,line=2,title=forecast%3A too early::',
    ]);
  });

  test('stop at the ten that GitHub shows, and count the rest', () => {
    const run = results(Array.from({ length: 30 }, (_, at) => check(`c-${at}`, breach)));
    expect(heads(run)).toHaveLength(10);
    expect(renderGithubAnnotations(run)).toMatch(/::21 more checks: see the job's summary\.\n$/);
  });

  test('are silent on a healthy run', () => {
    expect(renderGithubAnnotations(results([check('c')]))).toBe('');
  });
});
