import Handlebars from 'handlebars';
import { parse } from 'yaml';
import { readAll, writeGenerated } from '../generated.mjs';

const strings = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(strings));

// Nothing that lakegate renders is HTML: each value is escaped for its own format before it reaches a template.
const options = { noEscape: true, strict: true };
const entry = (key, text) => `[${JSON.stringify(key)}, () => (${Handlebars.precompile(text, options)})]`;

const files = readAll('templates/**/*.hbs').map(([path, text]) => entry(path.slice('templates/'.length, -4), text));
const fragments = readAll('templates/sources/*.yml')
  .flatMap(([, text]) => strings(parse(text)))
  .filter((text) => text.includes('{{'));

writeGenerated(
  'templates',
  `export const compileOptions = ${JSON.stringify(options)};
export const templateFiles: ReadonlyMap<string, () => object> = new Map([${files}]);
export const templateFragments: ReadonlyMap<string, () => object> = new Map([${[...new Set(fragments)].map((text) => entry(text, text))}]);`,
);
