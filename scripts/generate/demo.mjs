import { basename } from 'node:path';
import { asJson, readAll, writeGenerated } from '../generated.mjs';

const relations = Object.fromEntries(
  readAll('templates/demo/*.sql').map(([path, sql]) => [basename(path, '.sql'), sql]),
);

writeGenerated('demo', `export const demoRelations: Readonly<Record<string, string>> = ${asJson(relations)};`);
