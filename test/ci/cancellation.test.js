import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { folderWith, repository } from '../support/cli.js';
import { mockWarehouse } from '../support/warehouse-mock.js';
import { types } from '../support/warehouse-server.js';

const step = parse(readFileSync(join(repository, 'action.yml'), 'utf8')).runs.steps.find(({ id }) => id === 'run');

test.each(['SIGINT', 'SIGTERM'])("%s to the action's shell alone cancels the running statements", async (signal) => {
  const warehouse = await mockWarehouse(() => ({ status: { operationState: types.TOperationState.RUNNING_STATE } }));
  const cwd = folderWith({
    'lakegate.yml': 'targets:\n  prod: { type: databricks, warehouse_id: abc123 }\n',
    'checks/cost.yml': 'checks:\n  - { id: budget, metric: cost, window: 7d, expect: { at_most: 1 } }\n',
    'step.sh': step.run,
  });
  const env = {
    ...Object.fromEntries(Object.keys(step.env).map((name) => [name, ''])),
    ...warehouse.env,
    PATH: process.env.PATH,
    INPUT_REPORTS: 'reports',
    GITHUB_ACTION_PATH: repository,
    GITHUB_OUTPUT: join(cwd, 'output'),
  };
  // The runner passes the step to bash as a file, and signals that process only.
  const shell = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', 'step.sh'], { cwd, env, stdio: 'ignore' });
  onTestFinished(() => shell.kill());
  await vi.waitUntil(() => warehouse.running().length === 2, { timeout: 60_000 });
  shell.kill(signal);
  expect(await once(shell, 'exit')).toEqual([143, null]);
  expect(warehouse.running()).toEqual([]);
  expect(warehouse.callsOf('CloseSession')).toHaveLength(1);
});
