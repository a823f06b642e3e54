import { describe, expect, test } from 'vitest';
import { commandOn, listed } from '../../support/table-reports.js';

const flow = (source, target, more = {}) => ({
  workspace_id: '1',
  event_time: '2027-03-10T08:00:00Z',
  source_table_full_name: source && `p.s.${source}`,
  target_table_full_name: target && `p.s.${target}`,
  entity_type: 'JOB',
  entity_id: '7',
  ...more,
});
const columnFlow = (source, target) => {
  const [[from, source_column_name], [to, target_column_name]] = [source.split('.'), target.split('.')];
  return flow(from, to, { source_column_name, target_column_name });
};
const old = flow('a', 'retired', { event_time: '2026-12-01T00:00:00Z' });
const dashboard = { entity_type: 'DASHBOARD_V3', entity_id: 'sales' };

// a → b → c → a is a cycle, and c reaches d through a storage path.
const impact = commandOn('impact', {
  'access/table_lineage.jsonl': [
    old,
    flow('a', 'b'),
    flow('a', 'B', { event_time: '2027-03-12T09:00:00Z' }),
    flow('b', 'b'),
    flow('b', 'c', { workspace_id: '2' }),
    flow('c', 'a', { workspace_id: '2' }),
    flow('c', null, { target_path: 's3://landing/C', workspace_id: '2' }),
    flow(null, 'd', { source_path: 's3://landing/C', workspace_id: '2' }),
    flow('d', null, dashboard),
    flow('d', null, { ...dashboard, event_time: '2027-03-14T10:00:00Z' }),
    flow('d', null, { entity_type: null, entity_id: null, created_by: 'analyst-1@example.com' }),
    flow('elsewhere', 'leaf'),
  ],
  'access/column_lineage.jsonl': [
    { ...old, source_column_name: 'x', target_column_name: 'x' },
    columnFlow('a.x', 'b.Y'),
    columnFlow('a.other', 'b.other'),
    columnFlow('b.y', 'b.z'),
    columnFlow('b.z', 'a.x'),
  ],
  'lakeflow/jobs.jsonl': [{ workspace_id: '1', job_id: '7', name: 'nightly', change_time: '2026-06-01T00:00:00Z' }],
  'information_schema/tables.jsonl': listed('p.s.quiet'),
  'information_schema/columns.jsonl': listed('p.s.quiet.x'),
});
const depths = ({ assets }) => assets.map(({ depth, name }) => `${depth} ${name}`);

describe.concurrent('impact', () => {
  test('walks a cycle once, through paths, to the readers at the leaves', async () => {
    const found = await impact.json('P.`s`.A');
    expect(depths(found)).toEqual(['1 p.s.b', '2 p.s.c', '3 s3://landing/C', '4 p.s.d']);
    expect(found).toMatchObject({ code: 0, cycle: true, cut_off: false, window: { from: '2027-02-13T12:00:00Z' } });
    expect(found.actors.map(({ kind, name, id, asset, last_seen }) => [kind, name, id, asset, last_seen])).toEqual([
      ['job', 'nightly', '1/7', 'p.s.a', '2027-03-12T09:00:00Z'],
      ['job', 'nightly', '1/7', 'p.s.b', '2027-03-10T08:00:00Z'],
      ['job', '7', '2/7', 'p.s.b', '2027-03-10T08:00:00Z'],
      ['job', '7', '2/7', 'p.s.c', '2027-03-10T08:00:00Z'],
      ['job', '7', '2/7', 's3://landing/C', '2027-03-10T08:00:00Z'],
      ['dashboard', 'sales', '1/sales', 'p.s.d', '2027-03-14T10:00:00Z'],
      ['user', 'analyst-1@example.com', null, 'p.s.d', '2027-03-10T08:00:00Z'],
    ]);
  });

  test('says so when the depth limit hides more', async () => {
    const { stdout } = await impact('p.s.a', '--depth', '1');
    expect(stdout).toContain('at least these (1 table, 1 reader)');
    expect(stdout).toContain('More is recorded beyond depth 1');
    expect(stdout).not.toContain('p.s.c');
  });

  test('goes upstream', async () => {
    const found = await impact.json('p.s.d', '--upstream');
    expect(depths(found)).toEqual(['1 s3://landing/C', '2 p.s.c', '3 p.s.b', '4 p.s.a']);
    expect(found.flows).toContainEqual({ from: 'p.s.a', to: 'p.s.b' });
    expect(found.cycle).toBe(false);
  });

  test('follows one column, within a table too', async () => {
    expect(depths(await impact.json('p.s.a.x'))).toEqual(['1 p.s.b.y', '2 p.s.b.z']);
  });

  test.each(['table', 'markdown', 'csv', 'json', 'mermaid'])(
    'names people, and says "at least", in %s',
    async (format) => {
      const { stdout, stderr } = await impact('p.s.d', '--format', format);
      expect(stdout).toContain('analyst-1');
      expect(stdout + stderr).toContain('at least these');
    },
  );

  test.each([
    ['p.s.leaf', 0, 'lineage_incomplete'],
    ['p.s.quiet', 0, 'lineage_incomplete'],
    ['p.s.quiet.x', 0, 'lineage_incomplete'],
    ['p.s.b.other', 0, 'lineage_incomplete'],
    ['p.s.quite', 3, 'unknown_object'],
    ['p.s.quiet.y', 3, 'unknown_object'],
  ])('with nothing to show for %s, exits %i with %s', async (subject, code, reason) => {
    expect(await impact.json(subject)).toMatchObject({ code, assets: [], gaps: [{ reason }] });
  });

  test.each([
    [['p.s.a', '--window', '366d'], 'Catalog Explorer'],
    [['p.s'], 'catalog.schema.table'],
    [['p.s.a.'], 'catalog.schema.table'],
    [['p.s.a', '--depth', '0'], '1 or more'],
  ])('refuses %j', async (args, advice) => {
    expect(await impact(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  });

  test('names the grants where lineage cannot be read', async () => {
    const { code, stdout } = await commandOn('impact', {})('p.s.a');
    expect(code).toBe(3);
    expect(stdout).toContain('GRANT USE SCHEMA, SELECT ON SCHEMA system.access');
  });

  test('shows what a short export without paths or job names has, and says what it lacks', async () => {
    const found = await commandOn('impact', {
      'access/table_lineage.csv':
        'workspace_id,event_time,source_table_full_name,target_table_full_name,entity_type,entity_id,created_by\n' +
        '1,2027-03-15T08:00:00Z,p.s.a,p.s.b,JOB,7,null\n',
    }).json('p.s.a');
    expect(found).toMatchObject({ code: 0, assets: [{ name: 'p.s.b' }], gaps: [{ reason: 'history_too_short' }] });
    expect(found.evidence.notes.join(' ')).toMatch(/storage paths are not followed.*shown by its id/);
  });

  test('keeps names as text', async () => {
    const name = `it's"]-->x[<b>|%%{init}%%`;
    const awkward = commandOn('impact', { 'access/table_lineage.jsonl': [old, flow(name, `${name}\n2`)] });
    const graph = (await awkward(`p.s.${name}`, '--format', 'mermaid')).stdout.split('\n');
    expect(graph[3]).toBe('  t1["p.s.it#39;s#34;#93;--#62;x#91;#60;b#62;#124;#37;#37;#123;init#125;#37;#37;#10;2"]');
    expect((await awkward(`p.s.${name}`, '--format', 'markdown')).stdout).not.toContain('<b>');
  });
});

test('impact reaches every table of 100,000 flows in cycles, in four statements', async () => {
  const size = 50_000;
  const flows = Array.from({ length: size }, (_, at) =>
    [at + 1, at + 7].map((next) => `1,2027-02-13T12:00:00Z,p.s.t${at},p.s.t${next % size},,,,,`).join('\n'),
  );
  const header =
    'workspace_id,event_time,source_table_full_name,target_table_full_name,source_path,target_path,entity_type,entity_id,created_by';
  // The first flow repeats on the as-of day, so the export covers the window.
  const recentFlow = '1,2027-03-15T08:00:00Z,p.s.t0,p.s.t1,,,,,';
  const large = commandOn('impact', { 'access/table_lineage.csv': `${header}\n${flows.join('\n')}\n${recentFlow}\n` });
  const { stdout, stderr } = await large('p.s.t0', '--format', 'csv', '--debug');
  expect(stderr).toContain('at least these (49,999 tables');
  // 49,994 is 7 times 7,142, and five single steps are left.
  expect(stdout).toContain('\n7147,table,p.s.t49999,');
  expect(stderr.match(/;\n\n/g)).toHaveLength(4);
});
