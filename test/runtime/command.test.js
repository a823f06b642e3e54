import { expect, test } from 'vitest';
import { access, compile, measure, plan, query, run, suggest } from '../../dist/index.js';
import { AS_OF, audit, billing, usage } from '../support/account.js';
import { folderWith } from '../support/cli.js';
import { writeParquet } from '../support/local.js';

const COMMANDS = { access, compile, measure, plan, query, run, suggest };
const identity = { identity_metadata: { run_as: 'analyst-1@example.com' } };
const path = await writeParquet(folderWith(), {
  ...billing(usage('2027-02-10T06:00:00Z', 5, 'base', identity), usage('2027-03-10T06:00:00Z', 5, 'base', identity)),
  'access.audit': [audit('2027-03-10T06:00:00Z', 'getTable', { full_name_arg: 'prod.finance.payroll' })],
});
const project = folderWith({
  'lakegate.yml': JSON.stringify({ targets: { prod: { type: 'files', path } } }),
  'checks/all.yml':
    'checks: [{ id: a, metric: cost, where: { user: analyst-1@example.com }, window: 7d, expect: { at_most: 1 } }]',
});

test.each([
  ['run', {}],
  ['plan', {}],
  ['compile', {}],
  ['measure', { metric: 'cost', by: ['user'] }],
  ['suggest', { by: ['user'] }],
  ['query', { sql: 'SELECT DISTINCT user_identity.email FROM system.access.audit' }],
  ['access', { table: 'prod.finance.payroll' }],
])('%s follows showIdentities in its result and its progress events', async (command, input) => {
  const getOutput = async (showIdentities) => {
    const events = [];
    const options = {
      project,
      asOf: AS_OF,
      showIdentities,
      onProgress: (event) => events.push(event),
    };
    return JSON.stringify([await COMMANDS[command]({ ...options, ...input }), events]);
  };
  const [shown, masked] = [await getOutput(true), await getOutput(false)];
  expect(shown).toContain('@example.com');
  expect(masked).not.toContain('@example.com');
  expect(shown + masked).not.toMatch(/[\uFDD0-\uFDD3]/);
});
