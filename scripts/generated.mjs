import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

/** The matching files in a stable order, as `[path, text]`. */
export const readAll = (pattern) =>
  globSync(pattern)
    .sort()
    .map((path) => [path, readFileSync(path, 'utf8')]);

/** V8 parses JSON faster than the same data as an object literal. */
export const asJson = (value) => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

export function writeGenerated(name, code) {
  mkdirSync('src/generated', { recursive: true });
  writeFileSync(`src/generated/${name}.ts`, `// @ts-nocheck\n// Written by scripts/generate.\n${code}\n`);
}
