import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const requireFromPackage = createRequire(import.meta.url);

/** The path of a file that ships with lakegate, such as `schemas/checks.schema.json`. */
export const resolvePackagePath = (path: string): string =>
  join(dirname(requireFromPackage.resolve('lakegate/package.json')), path);
