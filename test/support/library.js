import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, lakegate } from './cli.js';

/** A Monday at noon in mid-month, and the first minutes of a year. */
export const AS_OF_TIMES = ['2027-03-15T12:00:00Z', '2028-01-01T00:30:00Z'];

/** Runs `use: AREA/*` on the demo. Gives each check that does not pass, with its status and the groups at fault. */
export async function findingsOnDemo(area, asOf) {
  const cwd = folderWith({ 'lakegate.yml': 'name: library\n', 'checks/all.yml': `checks:\n  - use: ${area}/*\n` });
  await lakegate(['run', '--target', 'demo', '--as-of', asOf, '--json', 'results.json'], { cwd });
  const { checks } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
  const atFault = (outcomes = []) => outcomes.filter(({ status }) => status !== 'pass');
  const findings = atFault(checks).map(({ id, status, groups }) => [
    id,
    [status, ...atFault(groups).map(({ key }) => Object.values(key).join(' '))],
  ]);
  return { checks: checks.length, findings: Object.fromEntries(findings) };
}
