import { beforeAll, expect, test } from 'vitest';
import { eachDay, usage } from '../../support/account.js';
import {
  createDeployedJob,
  createSkuPrice,
  createBundleJob as job,
  mergeTables,
  RUN_DAYS,
} from '../../support/bundle-account.js';

const HOURLY = { cron: '0 0 * * * ?' };
const change_time = '2026-06-01T00:00:00Z';
const createChildTask = (key, type = 'jobs') =>
  type === 'jobs'
    ? { task_key: key, run_job_task: { job_id: `\${resources.jobs.${key}.id}` } }
    : { task_key: key, pipeline_task: { pipeline_id: `\${resources.pipelines.${key}.id}` } };
const serverless = {
  job_clusters: undefined,
  tasks: [{ task_key: 'load', notebook_task: { notebook_path: './load.py' } }],
};
const fileTrigger = (pause_status) => ({
  cron: null,
  trigger: { pause_status, file_arrival: { url: '/Volumes/in/' } },
});
const parentTasks = {
  job_clusters: undefined,
  tasks: [createChildTask('child'), createChildTask('feed', 'pipelines')],
};

/** By key: the settings on the base, the settings in the working tree, and the deployed job. `null` is absent. */
const JOBS = {
  hourly: [{}, HOURLY, {}],
  paused: [{}, { pause_status: 'PAUSED' }, {}],
  removed: [{}, null, {}],
  renamed: [{}, { ...HOURLY, name: 'another name' }, {}],
  renamed_task: [{}, { ...HOURLY, tasks: [{ ...job('').tasks[0], task_key: 'ingest' }] }, {}],
  outside_parent: [{}, { pause_status: 'PAUSED' }, null],
  periodic: [{}, { cron: null, trigger: { periodic: { interval: 6, unit: 'HOURS' } } }, {}],
  shifted: [{}, { cron: '0 30 5 * * ?' }, {}],
  described: [{}, { description: 'Loads orders', tags: { team: 'finance' } }, {}],
  queued: [{}, HOURLY, { minutes: 90 }],
  skipping: [{}, { ...HOURLY, queue: { enabled: false } }, { minutes: 90 }],
  concurrent: [{}, { ...HOURLY, max_concurrent_runs: 2 }, { minutes: 90 }],
  continuous: [{}, { cron: null, continuous: { pause_status: 'UNPAUSED' } }, {}],
  stream_paused: [
    { cron: null, continuous: { pause_status: 'UNPAUSED' } },
    { cron: null, continuous: { pause_status: 'PAUSED' } },
    { trigger: 'CONTINUOUS' },
  ],
  resumed: [{ pause_status: 'PAUSED' }, {}, { days: ['2027-01-10', '2027-01-20'] }],
  manual: [{ cron: null }, null, { trigger: 'ONETIME' }],
  event_paused: [fileTrigger(), fileTrigger('PAUSED'), { trigger: 'FILE_ARRIVAL' }],
  event_added: [{}, fileTrigger(), {}],
  stepped: [{}, { pause_status: 'PAUSED' }, { cost: (start) => (start < '2027-03-10' ? 20 : 50) }],
  parent: [parentTasks, { ...parentTasks, cron: '0 0 2,14 * * ?' }, null],
  child: [{ cron: null }, { cron: null }, { trigger: 'RUN_JOB_TASK' }],
  doubled: [{}, { cluster: { num_workers: 4 } }, {}],
  larger_nodes: [{}, { cluster: { node_type_id: 'i3.2xlarge' } }, {}],
  photon: [{}, { cluster: { runtime_engine: 'PHOTON' } }, {}],
  standard_mode: [serverless, { ...serverless, performance_target: 'STANDARD' }, {}],
  reverted: [
    {},
    { cluster: { num_workers: 8 } },
    { cost: (start) => (start < '2027-02-08' ? 35 : 20), workers: (start) => (start < '2027-02-08' ? 8 : 2) },
  ],
  to_serverless: [{}, serverless, {}],
  new_task: [{}, { ...HOURLY, tasks: [...job('').tasks, { task_key: 'extra', job_cluster_key: 'main' }] }, {}],
  new_parameter: [{}, { parameters: [{ name: 'password', default: 'not-for-reports' }] }, {}],
  never_ran: [null, {}, null],
  promoted: [null, {}, null],
  undeployed: [{}, HOURLY, null],
  ambiguous: [{}, HOURLY, {}],
  staged: [
    {},
    { pause_status: 'PAUSED' },
    { deployment: { metadata_file_path: '/Workspace/Users/deployer/.bundle/acme/prod/state/metadata.json' } },
  ],
};

const warehouse = (name, settings) => ({
  name,
  cluster_size: 'Small',
  enable_serverless_compute: true,
  auto_stop_mins: 10,
  ...settings,
});
const endpoint = (scale_to_zero_enabled) => ({
  name: 'scorer',
  config: { served_entities: [{ workload_size: 'Medium', scale_to_zero_enabled }] },
});

function createBundle(side) {
  const isHead = side === 1;
  const jobs = Object.entries(JOBS).flatMap(([key, sides]) => (sides[side] ? [[key, job(key, sides[side])]] : []));
  const added = {
    clusters: {
      shared: { cluster_name: 'shared', node_type_id: 'i3.2xlarge', num_workers: 2, autotermination_minutes: 0 },
    },
    apps: { portal: { name: 'portal' } },
    database_instances: { store: { name: 'store', capacity: 'CU_1' } },
  };
  const resources = {
    jobs: { ...Object.fromEntries(jobs), [isHead ? 'new_key' : 'old_key']: job('rekeyed', isHead ? HOURLY : {}) },
    pipelines: {
      feed: { name: 'feed', serverless: true },
      stream: { name: 'stream', serverless: true, continuous: isHead },
    },
    sql_warehouses: {
      bi: warehouse('bi', isHead && { cluster_size: 'Medium' }),
      reports: warehouse('reports', isHead && { cluster_size: 'Medium', auto_stop_mins: 15 }),
      adhoc: warehouse('adhoc', isHead && { auto_stop_mins: 0 }),
      ...(isHead && { spare: warehouse('spare') }),
    },
    model_serving_endpoints: { scorer: endpoint(!isHead) },
    ...(isHead && added),
  };
  return JSON.stringify({ bundle: { name: 'acme' }, resources, targets: { prod: { mode: 'production' } } }, null, 1);
}

const createDailyUsage = (quantity, sku_name, usage_metadata) => ({
  'billing.usage': eachDay(...RUN_DAYS).map((time) => usage(time, quantity, null, { sku_name, usage_metadata })),
});

/** A daily update of 30 minutes and 5 USD. */
const createPipeline = (pipeline_id) => ({
  ...createDailyUsage(5, 'JOBS', { dlt_pipeline_id: pipeline_id }),
  'lakeflow.pipelines': [{ workspace_id: '1', pipeline_id, name: pipeline_id, change_time }],
  'lakeflow.pipeline_update_timeline': eachDay(...RUN_DAYS).map((time) => ({
    workspace_id: '1',
    pipeline_id,
    update_id: time,
    period_start_time: time,
    period_end_time: time.replace(':00:00', ':30:00'),
    trigger_type: 'JOB_TASK',
    result_state: 'COMPLETED',
  })),
});

/** 10 DBUs a day at 0.70 USD: 210 USD a month. */
const createWarehouse = (warehouse_id) => ({
  ...createDailyUsage(10, 'PREMIUM_SERVERLESS_SQL_COMPUTE', { warehouse_id }),
  'compute.warehouses': [{ workspace_id: '1', warehouse_id, warehouse_name: warehouse_id, change_time }],
});

/** One i3.xlarge node for an hour, at `cost` USD. */
const createNodeHour = (cluster_id, billing_origin_product, cost) => ({
  'billing.usage': [
    usage('2027-03-01T10:00:00Z', cost, null, { billing_origin_product, usage_metadata: { cluster_id } }),
  ],
  'compute.node_timeline': Array.from({ length: 60 }, (_, minute) => ({
    workspace_id: '1',
    cluster_id,
    node_type: 'i3.xlarge',
    start_time: `2027-03-01T10:${String(minute).padStart(2, '0')}:00Z`,
  })),
});

const tables = mergeTables(
  ...Object.entries(JOBS).flatMap(([key, [, , deployed]]) => (deployed ? createDeployedJob(key, key, deployed) : [])),
  createDeployedJob('rekeyed', 'rekeyed'),
  createDeployedJob('copy', '[dev analyst_1] promoted', { cost: 4, trigger: 'ONETIME' }),
  createDeployedJob('twin', 'ambiguous', { workspace_id: '2' }),
  createDeployedJob('staging', 'staged', {
    cost: 1,
    deployment: { metadata_file_path: '/Workspace/Users/deployer/.bundle/acme/staging/state/metadata.json' },
  }),
  createPipeline('feed'),
  createPipeline('stream'),
  createWarehouse('bi'),
  createWarehouse('adhoc'),
  createWarehouse('reports'),
  createDeployedJob('outside_parent', 'outside_parent', { trigger: 'RUN_JOB_TASK' }),
  createDailyUsage(10, 'PREMIUM_SERVERLESS_REAL_TIME_INFERENCE', { endpoint_name: 'scorer' }),
  createSkuPrice('PREMIUM_SERVERLESS_SQL_COMPUTE', 0.7),
  createSkuPrice('PREMIUM_SERVERLESS_REAL_TIME_INFERENCE', 0.1),
  createSkuPrice('PREMIUM_ALL_PURPOSE_SERVERLESS_COMPUTE', 0.8),
  createSkuPrice('ENTERPRISE_ALL_PURPOSE_SERVERLESS_COMPUTE', 0.95),
  createNodeHour('interactive', 'ALL_PURPOSE', 0.5),
  createNodeHour('batch', 'JOBS', 0.25),
  {
    'compute.node_types': [
      ['i3.xlarge', 4],
      ['i3.2xlarge', 8],
    ].map(([node_type, core_count]) => ({ node_type, core_count, gpu_count: 0 })),
  },
);

/** Every row of the estimate table, from one run of the binary on `account`. A run costs 20 USD unless stated. */
export function definePricingTests(account) {
  let estimate;
  let resources;
  beforeAll(async () => {
    const files = {
      'databricks.yml': createBundle(1),
      'base/databricks.yml': createBundle(0),
      'base/lakegate.yml': '',
    };
    const { code, stdout, stderr } = await account(tables, ({ command }) =>
      command(['estimate', '--base', 'base', '--format', 'json'], { files }),
    );
    expect([code, stderr], stdout.slice(0, 3000)).toEqual([0, '']);
    estimate = JSON.parse(stdout);
    resources = Object.fromEntries(estimate.resources.map((resource) => [resource.key, resource]));
  });

  test.each([
    ['jobs.hourly', 'measured', '600', '13800'],
    ['jobs.paused', 'measured', '600', '-600'],
    ['jobs.removed', 'measured', '600', '-600'],
    ['jobs.renamed', 'measured', '600', '13800'],
    ['jobs.renamed_task', 'measured', '600', '13800'],
    // A job outside the bundle starts it 30 times too, and continues to.
    ['jobs.outside_parent', 'measured', '1200', '-600'],
    ['jobs.new_key', 'measured', '600', '13800'],
    ['jobs.staged', 'measured', '600', '-600'],
    ['jobs.shifted', 'measured', '600', '0'],
    // 120 runs.
    ['jobs.periodic', 'measured', '600', '1800'],
    // A 90-minute run fits 480 times with a queue, and on every second hour without one.
    ['jobs.queued', 'measured', '600', '9000'],
    ['jobs.skipping', 'measured', '600', '6600'],
    ['jobs.concurrent', 'measured', '600', '13800'],
    // 1,440 runs of 30 minutes.
    ['jobs.continuous', 'measured', '600', '28200'],
    ['jobs.stream_paused', 'measured', '600', '-600'],
    ['jobs.resumed', 'measured', '0', '600'],
    ['jobs.manual', 'measured', '600', '-600'],
    ['jobs.event_paused', 'measured', '600', '-600'],
    ['jobs.stepped', 'measured', '1500', '-1500'],
    // The parent starts both twice a day instead of once, and has no compute of its own.
    ['jobs.parent', 'measured', '0', '0'],
    ['jobs.child', 'measured', '600', '600'],
    ['pipelines.feed', 'measured', '150', '150'],
    ['jobs.promoted', 'measured', null, '120'],
    // 3 nodes become 5: 5/6 × 0.9 to 5/3 × 1.1 of 600, around the geometric mean of 5/6 and 5/3.
    ['jobs.doubled', 'modelled', '600', '-150 107.11 500'],
    // Twice the cores: 0.9 to 2.2, around the square root of 2.
    ['jobs.larger_nodes', 'modelled', '600', '-60 248.53 720'],
    ['jobs.photon', 'modelled', '600', '-100 332.74 1140'],
    ['jobs.standard_mode', 'modelled', '600', '-420 -300 0'],
    // Its runs on 8 workers cost 35.
    ['jobs.reverted', 'modelled', '600', '450'],
    ['sql_warehouses.bi', 'modelled', '210', '0 86.98 210'],
    // 12 DBUs × 0.70 × 720 hours.
    ['sql_warehouses.adhoc', 'rate', '210', '5838'],
    // 10 USD an hour.
    ['pipelines.stream', 'rate', '150', '7050'],
    // 8 to 16 DBUs × 0.10 × 720 hours.
    ['model_serving_endpoints.scorer', 'rate', '30', '546 546 1122'],
    // 3 nodes of twice the measured node's cores, at 1 USD an hour each.
    ['clusters.shared', 'rate', null, '2160'],
    // 0.5 DBUs × 720 hours, at the price of the account's tier.
    ['apps.portal', 'rate', null, '288'],
  ])('%s is %s, from %s, by %s', (key, ...expected) => {
    const { basis, monthly_before, monthly_change, reasons } = resources[key];
    const { low, expected: middle, high } = monthly_change ?? {};
    expect([basis, monthly_before, low === high ? middle : `${low} ${middle} ${high}`], reasons.join('\n')).toEqual(
      expected,
    );
  });

  test.each([
    ['jobs.never_ran', 'no development copy'],
    ['jobs.new_task', 'The task extra is new'],
    ['jobs.to_serverless', 'from classic to serverless'],
    ['jobs.event_added', 'event trigger'],
    ['jobs.new_parameter', 'is not modelled'],
    ['jobs.undeployed', 'No deployed resource is named undeployed'],
    ['jobs.ambiguous', '2 deployed resources'],
    ['sql_warehouses.spare', 'not always on'],
    ['database_instances.store', 'no cost model'],
  ])('%s has no amount: %s', (key, reason) => {
    expect(resources[key]).toMatchObject({ basis: 'unknown', monthly_change: null, table_unreadable: false });
    expect(resources[key].reasons.join('\n')).toContain(reason);
  });

  test('an unknown amount shows the hourly rate and the runs that are known', () => {
    expect(resources['jobs.never_ran']).toMatchObject({
      change: 'added',
      hourly_rate: { expected: '0.75' },
      runs_per_month: { after: '30' },
      base: null,
    });
    expect(resources['sql_warehouses.spare'].hourly_rate.expected).toBe('8.4');
    expect(resources['jobs.new_task'].partial_change).toBe('13800');
    // Twice the DBU rate: 210 × the square root of 2.
    expect(resources['sql_warehouses.reports']).toMatchObject({ monthly_change: null, partial_change: '86.98' });
  });

  test('the total is the sum of the amounts, and a description or a tag is not a change', () => {
    const cents = estimate.resources.reduce(
      (sum, { monthly_change }) => sum + Math.round(100 * (monthly_change?.expected ?? 0)),
      0,
    );
    expect(Number(estimate.monthly_change.expected)).toBe(cents / 100);
    expect(resources['jobs.described']).toBeUndefined();
  });

  test('a renamed job keeps its deployed id, and a parameter value is not printed', () => {
    const { base, head } = resources['jobs.renamed'];
    expect(base).toEqual({ name: 'renamed', workspace_id: '1', deployed_id: 'renamed', product: 'JOBS', tags: {} });
    expect(head).toEqual({ ...base, name: 'another name' });
    expect(JSON.stringify(estimate)).not.toContain('not-for-reports');
  });
}
