// Writes the committed files that are made from definitions. With --check, lists those that are out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'yaml';
import { readAll } from './generated.mjs';
import { jsonSchemas } from './json-schemas.mjs';
import { readLibrary } from './library.mjs';
import { referencePages } from './reference.mjs';

process.chdir(`${import.meta.dirname}/..`);

const definitions = {
  tables: readAll('schemas/system-tables/*.yml').flatMap(([, text]) => parse(text).tables),
  sources: readAll('templates/sources/*.yml').map(([, text]) => parse(text, { merge: true })),
  library: readLibrary(),
};
const files = [...jsonSchemas(definitions), ...referencePages(definitions)];

for (const [path, text] of files) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date: run npm run schemas`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
