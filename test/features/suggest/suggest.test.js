import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AS_OF, exportOf, usage } from '../../support/billing.js';
import { lakegate } from '../../support/cli.js';

const spend = (team, start, quantity, rest) => usage(start, quantity, { custom_tags: team ? { team } : {}, ...rest });
const since = (start) => [spend('ml', start, 0), spend('ml', '2027-03-14T20', 0)];
const suggest = (cwd, ...flags) => lakegate(['suggest', ...AS_OF, ...flags], { cwd });
const limitsIn = (text) => Object.fromEntries(parse(text).checks.map(({ id, expect }) => [id, expect.at_most]));
const commentsIn = (text) => text.replace(/\n *# /g, ' ');

async function judged(cwd, text) {
  mkdirSync(join(cwd, 'checks'));
  writeFileSync(join(cwd, 'checks/budgets.yml'), text);
  await lakegate(['run', ...AS_OF, '--json', 'results.json'], { cwd });
  const { checks } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
  return Object.fromEntries(checks.map(({ id, status, value }) => [id, `${status} ${value}`]));
}

test('each budget is a tenth above its highest month, and the file runs as it is', async () => {
  const cwd = exportOf({
    'billing.usage': [
      ...since('2026-11-01T00'),
      spend('ml', '2026-11-30T23', 90_000),
      spend('ml', '2026-12-10T10', 1600),
      spend('ml', '2027-01-31T23', 2000),
      spend('ml', '2027-02-01T00', 1000),
      spend('ml', '2027-03-02T10', 100),
      spend('web', '2027-02-10T10', 560),
      spend(null, '2027-02-10T10', 5.6),
      spend('gone', '2026-12-10T10', 50),
      spend('young', '2027-03-10T10', 50),
    ],
  });
  const { code, stdout } = await suggest(cwd, '--by', 'tag.team');
  expect(code).toBe(0);
  // 1,000 * 1.1; February's 280 is 310 over 31 days, * 1.1; 3.41 is rounded up.
  expect(limitsIn(stdout)).toEqual({ 'budget-ml': 1100, 'budget-web': 341, 'budget-untagged': 4 });
  const comments = commentsIn(stdout);
  expect(comments).toContain('2026-12: 800.00 USD; 2027-01: 1,000.00 USD; 2027-02: 500.00 USD');
  expect(comments).toContain('Untagged: this spend has no tag.team');
  expect(comments).toContain('since spend has stopped: tag.team = gone.');
  expect(comments).toContain('since spend began only this month: tag.team = young.');
  expect(comments).not.toContain('Short evidence');
  expect(await judged(cwd, stdout)).toEqual({
    'budget-ml': 'pass 50',
    'budget-web': 'pass 0',
    'budget-untagged': 'pass 0',
  });
});

test('tag values stay text, and each filter finds its own spend', async () => {
  const teams = ['007', 'null', '$budget', 'a: b, #c', 'two\nlines', 'A B', 'a-b', '数据', 'owner@example.com'];
  const rows = teams.flatMap((team, at) => [
    spend(team, '2027-02-10T10', 900),
    spend(team, '2027-03-10T10', 2 * at + 2),
  ]);
  const cwd = exportOf({ 'billing.usage': [...since('2026-11-01T00'), ...rows] });
  const { stdout } = await suggest(cwd, '--by', 'tag.team');
  expect(Object.values(await judged(cwd, stdout)).sort()).toEqual(teams.map((_, at) => `pass ${at + 1}`));
});

test('jobs of one name in two workspaces get a budget each', async () => {
  const job = (workspace_id, start, quantity) =>
    usage(start, quantity, { workspace_id, usage_metadata: { job_id: '7', job_name: 'load' } });
  const rows = [job('1', '2027-02-10T10', 560), job('2', '2027-02-10T10', 56), job('2', '2027-03-10T10', 6)];
  const cwd = exportOf({ 'billing.usage': [...since('2026-11-01T00'), ...rows] });
  const { stdout } = await suggest(cwd, '--by', 'workload', '--headroom', '0%');
  expect(limitsIn(stdout)).toEqual({ 'budget-job-load': 310, 'budget-job-load-2': 31 });
  expect(await judged(cwd, stdout)).toEqual({ 'budget-job-load': 'pass 0', 'budget-job-load-2': 'pass 3' });
});

test('a month that is only partly on record is left out, and unpriced usage is named', async () => {
  const rows = [
    spend('ml', '2027-01-25T10', 9000),
    spend('ml', '2027-02-10T10', 560),
    spend('ml', '2027-02-11T10', 5, { sku_name: 'NEW' }),
  ];
  const { stdout } = await suggest(exportOf({ 'billing.usage': [...since('2027-01-20T00'), ...rows] }));
  expect(limitsIn(stdout)).toEqual({ 'budget-account': 341 });
  expect(commentsIn(stdout)).toContain('Short evidence: usage is visible for only 1 of the last 3 whole months');
  expect(commentsIn(stdout)).toContain('2027-02: 1 usage row matched no USD list price: NEW');
});

test('with no whole month kept, whole weeks stand in', async () => {
  const rows = [...since('2026-11-01T00'), spend('ml', '2027-03-01T10', 560)];
  const { stdout } = await suggest(exportOf({ 'billing.usage': rows }, ', retention_days: 30'));
  expect(limitsIn(stdout)).toEqual({ 'budget-account': 341 });
  expect(commentsIn(stdout)).toContain('2027-02-14 to 2027-03-13: 280.00 USD');
  expect(commentsIn(stdout)).toContain('no whole month of usage is visible');
});

test('a few days are no basis for a budget', async () => {
  const result = await suggest(
    exportOf({ 'billing.usage': [...since('2027-03-10T00'), spend('ml', '2027-03-11T10', 9)] }),
  );
  expect(result).toMatchObject({
    code: 3,
    stdout: '',
    stderr: expect.stringContaining('No whole week of usage is visible'),
  });
});

test.each([
  [['--by', 'day'], 2, 'cannot be set by day'],
  [['--by', 'tags.team'], 2, 'Did you mean tag.team?'],
  [['--months', '13'], 2, 'from 1 to 12'],
  [['--headroom', 'lots'], 2, 'a percentage'],
  [[], 3, 'system.billing.usage cannot be read'],
])('%j is refused', async (flags, code, message) => {
  expect(await suggest(exportOf({}), ...flags)).toMatchObject({
    code,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
