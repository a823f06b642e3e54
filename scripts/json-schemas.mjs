import { createGenerator } from 'ts-json-schema-generator';

const FORMATS = {
  config: 'ConfigFile',
  checks: 'ChecksFile',
  sources: 'SourceDefinition',
  tables: 'TablesFile',
  tests: 'TestsFile',
  results: 'Results',
};
const WINDOWS = [
  '24h',
  '7d',
  '30d',
  'yesterday',
  'week_to_date',
  'last_week',
  'month_to_date',
  'last_month',
  'quarter_to_date',
  'last_quarter',
  'year_to_date',
];

/** Editors complete the choices, and still accept any other value. */
function offer({ description, anyOf, type }, choices) {
  const offered = { type: 'string', enum: [...choices.keys()], enumDescriptions: [...choices.values()] };
  return { description, anyOf: [...(choices.size > 0 ? [offered] : []), ...(anyOf ?? [{ type }])] };
}

/** Each JSON Schema by its path. */
export function jsonSchemas({ sources, library }) {
  const generator = createGenerator({
    path: 'src/{model/formats/*,results/document}.ts',
    tsconfig: 'tsconfig.json',
    skipTypeCheck: true,
  });
  const schemas = Object.fromEntries(
    Object.entries(FORMATS).map(([name, type]) => [name, generator.createSchema(type)]),
  );
  for (const [name, type] of Object.entries(FORMATS))
    if (name !== 'results') schemas[name].definitions[type].patternProperties = { '^x-': {} };

  const metrics = sources.flatMap((source) => Object.entries(source.metrics ?? {}));
  const areas = [...new Set(library.map(({ id }) => id.split('/')[0]))];
  const check = schemas.checks.definitions.CheckDefinition.properties;
  check.metric = offer(check.metric, new Map(metrics.map(([name, { description = '' }]) => [name, description])));
  check.window = offer(check.window, new Map(WINDOWS.map((window) => [window, ''])));
  check.use = offer(
    check.use,
    new Map([
      ...areas.map((area) => [`${area}/*`, `Every ${area} check that needs no setting.`]),
      ...library.map(({ id, description }) => [id, description]),
    ]),
  );
  return Object.entries(schemas).map(([name, schema]) => [
    `schemas/${name}.schema.json`,
    `${JSON.stringify(schema, null, 2)}\n`,
  ]);
}
