import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { writeGenerated } from '../generated.mjs';

/** Name, schema, the type in it, and the module that declares the type. */
const VALIDATORS = [
  ['Config', 'config', 'ConfigFile', 'model/formats/config'],
  ['Check', 'checks', 'CheckDefinition', 'model/formats/checks'],
  ['Source', 'sources', 'SourceDefinition', 'model/formats/source'],
  ['Table', 'tables', 'TableDefinition', 'model/formats/table'],
  ['Results', 'results', 'Results', 'results/document'],
  ['Test', 'tests', 'TestDefinition', 'model/formats/tests'],
];
const typesOf = (schema) => [schema.type].flat();

/** `anyOf` reports the errors of every branch. This picks the branch by the value's kind, which leaves just one. */
function byKind(union, definitions) {
  const branchesOf = (schema) => {
    const target = schema.$ref ? definitions[schema.$ref.split('/').at(-1)] : schema;
    return target.anyOf ? target.anyOf.flatMap(branchesOf) : [{ schema, target }];
  };
  const branches = branchesOf(union);
  const collections = branches.filter(({ target }) => target.type === 'object' || target.type === 'array');
  const scalars = branches.filter((branch) => !collections.includes(branch)).map(({ target }) => target);
  const open = scalars.filter((schema) => !schema.enum && schema.const === undefined && schema.type !== 'null');
  const values = scalars.flatMap((schema) => schema.enum ?? schema.const ?? (schema.type === 'null' ? [null] : []));
  const listed =
    open.length === 0
      ? { enum: values }
      : { anyOf: [...open.map((schema) => ({ ...schema, examples: values })), { enum: values }] };
  const takesAnyText = open.some((schema) => typesOf(schema).includes('string'));
  const isMixed = open.length > 0 && !takesAnyText;
  return collections.reduce(
    (otherwise, { schema, target }) => ({
      if: { type: target.type },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
      then: forMessages(schema, definitions),
      else: otherwise,
    }),
    isMixed
      ? listed
      : { type: [...new Set(branches.flatMap(({ target }) => typesOf(target)))], ...(takesAnyText ? {} : listed) },
  );
}

/** The schema as the validators use it: with no prose, and one error for each mistake. */
function forMessages(schema, definitions) {
  if (typeof schema !== 'object' || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map((item) => forMessages(item, definitions));
  if (schema.anyOf) return byKind(schema, definitions);
  // A property that is itself named `description` has a schema for its value, and stays.
  const kept = Object.entries(schema).filter(([key, value]) => key !== 'description' || typeof value !== 'string');
  return Object.fromEntries(kept.map(([key, value]) => [key, forMessages(value, definitions)]));
}

const options = {
  allErrors: true,
  verbose: true,
  coerceTypes: true,
  strict: false,
  messages: false,
  inlineRefs: false,
};
const ajv = new Ajv({ ...options, meta: false, validateSchema: false, code: { source: true, esm: true } });

for (const [name, file, type, module] of VALIDATORS) {
  const { definitions } = JSON.parse(readFileSync(`schemas/${file}.schema.json`, 'utf8'));
  ajv.addSchema({ definitions: forMessages(definitions, definitions) }, file);
  writeGenerated(
    `validate-${name.toLowerCase()}`,
    `import type { ${type} } from '../${module}.ts';
import type { Validator } from '../project/shape.ts';
${standalone(ajv, { compiled: `${file}#/definitions/${type}` }).replace('export const compiled', 'const compiled')}
export const validate${name}: Validator<${type}> = compiled;`,
  );
}
