import { plan } from '../../dist/index.js';
import { folderWith } from './cli.js';

/** Plans check text through the built library. Gives the plan, or the error with the codes of its diagnostics. */
export async function planOf(checks, { target = '{ type: files, path: . }', config = '', ...options } = {}) {
  const project = folderWith({
    'lakegate.yml': `name: acme\n${config}\ntargets:\n  prod: ${target}\n`,
    'checks/all.yml': `checks:\n${checks}\n`,
  });
  const warnings = [];
  const onProgress = ({ kind, text }) => kind === 'warnings' && warnings.push(text);
  try {
    return { ...(await plan({ project, asOf: '2027-01-15T12:00:00Z', onProgress, ...options })), codes: [], warnings };
  } catch (error) {
    if (!error.diagnostics) throw error;
    return { codes: error.diagnostics.map(({ code }) => code), message: error.message };
  }
}

/** A custom check whose query is a block, as people write it. */
export const sqlCheck = (sql, more = 'window: 30d') =>
  `  - id: custom\n    expect: { at_most: 1 }\n    ${more.replaceAll('\n', '\n    ')}\n    sql: |\n      ${sql.trim().replaceAll('\n', '\n      ')}`;
