import { expect, test } from 'vitest';
import { accountsOn, audit, billing, eachDay, onFiles } from '../../support/account.js';

test.each([[['run']], [['handover', '--out', 'pack']]])('%j masks a filtered identity in --debug SQL', (args) => {
  const events = eachDay('2027-03-01', '2027-03-15').map((time) => audit(time, 'updatePermissions', {}, 'robot-7f3a'));
  return accountsOn(onFiles)({ ...billing(), 'access.audit': events }, async ({ command }) => {
    const checks =
      '  - { id: a, metric: permission_changes, where: { user: robot-7f3a }, window: 7d, expect: { at_most: 9 } }';
    const { code, stdout, stderr } = await command([...args, '--debug'], { checks });
    expect([code, stderr]).toEqual([0, expect.stringContaining('system.access.audit')]);
    expect(stdout + stderr).not.toContain('robot-7f3a');
  });
});
