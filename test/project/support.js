import { getPosition } from '../../src/diagnostics/position.ts';
import { loadProject } from '../../src/project/load.ts';
import { folderWith } from '../support/cli.js';

export const load = (files, options) => loadProject({ directory: folderWith(files), target: 'demo', ...options });

/** Each diagnostic as `code line:column`. */
export const places = ({ diagnostics }) =>
  diagnostics.map(({ code, span }) => (span ? `${code} ${Object.values(getPosition(span)).join(':')}` : code));

/** A check file whose one check has these lines from line 3 on, and whatever else it needs after them. */
export function checkWith(...lines) {
  const defaults = { metric: /^(metric|sql|failing_rows):/, expect: /^expect:/ };
  const rest = Object.entries({ metric: 'cost', expect: '{ at_most: 1 }' })
    .filter(([key]) => !lines.some((line) => defaults[key].test(line)))
    .map((entry) => entry.join(': '));
  return { 'checks/a.yml': `checks:\n  - id: a\n${[...lines, ...rest].map((line) => `    ${line}\n`).join('')}` };
}
