import { computeDigest } from '../../../model/digest.ts';

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

const createSlug = (id: string): string =>
  id
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, '-')
    .slice(0, 80);

/** Creates a unique file name for each id, also on case-insensitive file systems. */
export function createFileNamer(ids: readonly string[]): (id: string) => string {
  const bySlug = Map.groupBy(ids, createSlug);
  return (id) => {
    const slug = createSlug(id);
    return bySlug.get(slug)?.length === 1 && !RESERVED_ON_WINDOWS.test(slug)
      ? slug
      : `${slug}-${computeDigest(id).slice(0, 8)}`;
  };
}

const quoteShellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A command to paste into a POSIX shell. */
export const formatCommandLine = (...words: readonly string[]): string =>
  ['lakegate', ...words].map(quoteShellWord).join(' ');

/** `system.billing`, of `system.billing.usage`. */
export const getQualifiedSchema = (table: string): string => table.slice(0, table.lastIndexOf('.'));
