import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { renderedElements } from '../../report/parse.js';

/** The text of every file below a folder, by its path. */
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path), 'utf8')]),
  );

/** The links and images of a pack's pages that lead to no file of it. */
export const brokenLinks = (files) =>
  Object.entries(files).flatMap(([path, text]) =>
    (path.endsWith('.md') ? renderedElements(text) : [])
      .flatMap(({ attributes }) => attributes.href ?? attributes.src ?? [])
      .filter((link) => !link.startsWith('https://') && !files[posix.join(posix.dirname(path), link.split('#')[0])]),
  );
