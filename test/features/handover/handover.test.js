import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { elementsOf, renderedElements } from '../../report/parse.js';
import { folderWith, lakegate } from '../../support/cli.js';
import { writeParquet } from '../../support/local.js';
import { brokenLinks, filesIn } from './pack.js';

const AS_OF = '2026-11-20T18:00:00Z';
const ODD = `<b>&"|'\${x}`;

const used = (day, quantity, more) => ({
  workspace_id: '1',
  cloud: 'AWS',
  sku_name: 'SKU',
  usage_unit: 'DBU',
  usage_start_time: `${day}T01:00:00Z`,
  usage_end_time: `${day}T02:00:00Z`,
  usage_date: day,
  usage_quantity: quantity,
  billing_origin_product: 'SQL',
  ...more,
});

/** Each day: 10 USD of finance's job, 5 of a domain with an odd name, and 5 untagged. */
const usageOver = (days) =>
  Array.from({ length: days }, (_, ago) =>
    new Date(Date.parse(AS_OF) - ago * 86_400_000).toISOString().slice(0, 10),
  ).flatMap((day) => [
    used(day, '20', {
      billing_origin_product: 'JOBS',
      custom_tags: { domain: 'finance', environment: 'prod' },
      usage_metadata: { job_id: '7', job_name: '[dev analyst-1@example.com] ledger' },
      identity_metadata: { run_as: "svc-o'ledger" },
    }),
    used(day, '10', { custom_tags: { domain: ODD, environment: 'dev' } }),
    used(day, '10'),
  ]);

const PRICE = {
  cloud: 'AWS',
  sku_name: 'SKU',
  usage_unit: 'DBU',
  currency_code: 'USD',
  price_start_time: '2020-01-01T00:00:00Z',
  pricing: { effective_list: { default: '0.5' } },
};

const CHECKS = `checks:
  - id: cost/finance
    why: The close depends on it.
    owner: finance-platform
    runbook: Look at cost by job.
    metric: cost
    where: { tag.domain: finance }
    window: month_to_date
    expect: { at_most: $budget }
  - id: cost-finance
    metric: cost
    where: { user: "svc-o'ledger" }
    window: 7d
    expect: { at_most: 1 }
    waivers: [{ until: 2999-01-01, reason: Agreed with analyst-2@example.com }]
  - { id: grants, metric: permission_changes, window: 7d, expect: { equals: 0 } }
  - { id: left-out, metric: dbus, window: 7d, expect: { at_most: 1 } }
`;

async function projectWith(usage) {
  const cwd = folderWith({
    'lakegate.yml':
      'name: acme\nvars: { budget: 150 }\ntargets:\n  export: { type: files, path: export }\n  prod: { type: databricks, warehouse_id: abc }\n',
    'checks/all.yml': CHECKS,
  });
  await writeParquet(join(cwd, 'export'), {
    'billing.list_prices': [PRICE],
    'lakeflow.jobs': [],
    ...(usage && { 'billing.usage': usage }),
  });
  return cwd;
}

async function handover(cwd, out, ...flags) {
  const args = ['handover', '--out', out, '--target', 'export', '--as-of', AS_OF, '--exclude', 'left-out', ...flags];
  const ran = await lakegate(args, { cwd });
  const files = existsSync(join(cwd, out)) ? filesIn(join(cwd, out)) : {};
  const page = (path) => renderedElements(files[path])[0].text.replaceAll('\u200b', '').replace(/\s+/g, ' ');
  return { ...ran, files, page };
}

describe('a pack', () => {
  let cwd;
  let pack;
  beforeAll(async () => {
    cwd = await projectWith(usageOver(60));
    pack = await handover(cwd, 'pack');
  });

  test('is written, with exit 0, though a check fails', () => {
    expect({ code: pack.code, stderr: pack.stderr }).toEqual({ code: 0, stderr: '' });
    const results = JSON.parse(pack.files['results.json']);
    expect(results.exit_code).toBe(1);
    expect(results.checks.map(({ id }) => id)).toEqual(['cost/finance', 'cost-finance', 'grants']);
    expect(brokenLinks(pack.files)).toEqual([]);
  });

  test('sums up what needs attention, what was not evaluated and what was not checked', () => {
    const [, attention, unjudged, unchecked] = pack
      .page('README.md')
      .split(/What (?:needs|could not|was not) (?=attention|be evaluated|checked)/);
    expect(attention).toContain('200.00 USD, expected at most 150.00 USD (50.00 USD over)');
    expect(attention).toContain('25% of spend, 150.00 USD, lacks');
    expect(unjudged).toContain('schema_unavailable): grants');
    expect(unchecked).toContain('left out of this run: left-out');
  });

  test('breaks 30 whole days of cost down', () => {
    const cost = pack.page('cost.md');
    expect(cost).toContain('600.00 USD, 2026-10-20 to 2026-11-19');
    expect(cost).toContain(`finance 300.00 USD 50% ${ODD} 150.00 USD 25% (untagged) 150.00 USD 25% Total 600.00 USD`);
    expect(cost).toContain('JOBS 300.00 USD 50% SQL 300.00 USD 50%');
    expect(cost).toMatch(/\[dev user-\w+\] ledger 300.00 USD 50% \(not billed to a job\) 300.00 USD/);
  });

  test("draws well-formed charts, in which users' text is text", () => {
    const labels = (path) => elementsOf(pack.files[path]).flatMap(({ name, text }) => (name === 'text' ? [text] : []));
    expect(labels('charts/spend-by-tag.svg')).toContain(ODD);
    const burn = /\((charts\/budgets\/.*)\)/.exec(pack.files['cost.md'])[1];
    expect(labels(burn)).toEqual(
      expect.arrayContaining(['Spend: 200.00 USD', 'Forecast: 300.00 USD', 'Limit: 150.00 USD']),
    );
  });

  test("gives each check a page of its own, whose command gives the page's figure", async () => {
    const path = /\[`cost\/finance`\]\((.*?)\)/.exec(pack.files['checks.md'])[1];
    for (const text of [
      'The close depends on it',
      'finance-platform',
      'Look at cost by job',
      'reproduced until 2027-11-01',
    ]) {
      expect(pack.page(path)).toContain(text);
    }
    const command = /^lakegate (.*)$/m.exec(pack.files[path])[1];
    expect((await lakegate(command.split(' '), { cwd })).stdout).toContain('200.00 USD, expected at most 150.00 USD');
  });

  test('has the evidence, the grants and the waivers', () => {
    expect(pack.page('evidence.md')).toContain(
      'system.billing.usage 2026-09-22 01:00 2026-11-20 01:00 kept 365 days global GA',
    );
    expect(pack.page('evidence.md')).toContain('GRANT USE SCHEMA, SELECT ON SCHEMA system.access TO');
    expect(pack.page('waivers.md')).toMatch(/cost-finance the whole check none 2999-01-01 applied Agreed with user-/);
  });

  test('names nobody in any file unless asked to, and says where that spoils the SQL', async () => {
    const naming = ({ files }) => Object.keys(files).filter((path) => /analyst-\d|svc-o|'ledger/.test(files[path]));
    const spoilt = ({ files }) => Object.values(files).filter((text) => text.startsWith('-- People are masked'));
    expect(naming(pack)).toEqual([]);
    expect(spoilt(pack)).toHaveLength(1);
    const shown = await handover(cwd, 'shown', '--show-identities');
    expect(naming(shown)).toEqual(expect.arrayContaining(['cost.md', 'waivers.md', expect.stringMatching(/\.sql$/)]));
    expect(spoilt(shown)).toEqual([]);
  });

  test('shows what changed, and does not pass a raised limit off as a saving', async () => {
    const after = await handover(cwd, 'after', '--previous', 'pack/results.json', '--var', 'budget=250');
    expect(after.page('changes.md')).toContain(
      'was 200.00 USD (fail), now 200.00 USD (pass) (the check itself was changed)',
    );
    expect(after.page('changes.md')).toContain('none; the limit was changed');
    expect(brokenLinks(after.files)).toEqual([]);
  });

  test('survives a run that cannot sign in', async () => {
    const failed = await handover(cwd, 'pack', '--target', 'prod', '--as-of', new Date().toISOString());
    expect(failed.code).toBe(3);
    expect(failed.stderr).toContain('No pack was written');
    expect(failed.files).toEqual(pack.files);
  });

  test("is not written over somebody's README", async () => {
    const folder = folderWith({ 'README.md': 'mine' });
    const { code, stderr } = await lakegate(['handover', '--out', folder, '--target', 'export'], { cwd });
    expect({ code, files: filesIn(folder) }).toEqual({ code: 2, files: { 'README.md': 'mine' } });
    expect(stderr).toContain('README.md was not written by lakegate');
  });
});

describe('the cost page', () => {
  test.each([
    ['no usage table', undefined],
    ['an empty usage table', []],
  ])('shows no value with %s', async (_, usage) => {
    const { code, page, files } = await handover(await projectWith(usage), 'pack');
    expect(code).toBe(0);
    expect(page('README.md')).toContain('Cost could not be measured');
    expect(page('cost.md')).not.toMatch(/\d USD/);
    expect(Object.keys(files).filter((path) => path.endsWith('.svg'))).toEqual([]);
  });

  test.each([
    ['11 days of history', usageOver(11), 'at least 180.00 USD'],
    ['usage with no price', [...usageOver(60), used('2026-11-10', '5', { sku_name: 'NEW' })], 'at least 600.00 USD'],
  ])('says that it is partial with %s', async (_, usage, figure) => {
    const { page, files } = await handover(await projectWith(usage), 'pack');
    expect(page('README.md')).toMatch(new RegExp(`${figure}.*This is partial`));
    expect(page('cost.md')).toContain('The values on this page are partial');
    expect(files['charts/daily-spend.svg']).toContain('on partial evidence');
  });
});
