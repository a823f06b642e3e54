import { folderWith, lakegate } from './cli.js';

const AS_OF = '2027-03-15T12:00:00Z';

export const listed = (...names) =>
  names.map((name) => {
    const [table_catalog, table_schema, table_name, column_name] = name.split('.');
    return { table_catalog, table_schema, table_name, column_name };
  });

/** Runs a command on an export with these files, which are named from the export's root. */
export function commandOn(command, files) {
  const cwd = folderWith({
    'lakegate.yml': 'targets: { export: { type: files, path: . } }\n',
    ...files,
  });
  const run = (...args) => lakegate([command, ...args, '--as-of', AS_OF], { cwd });
  run.json = async (...args) => {
    const { code, stdout } = await run(...args, '--format', 'json');
    return { code, ...JSON.parse(stdout) };
  };
  return run;
}
