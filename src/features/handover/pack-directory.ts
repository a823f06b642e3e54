import { hash } from 'node:crypto';
import { lstatSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createError, LakegateError, throwDiagnostic, throwOnErrors } from '../../diagnostics/diagnostic.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';

/** Lists each file that lakegate wrote with its digest, so that a later run replaces only those. */
const MANIFEST = '.lakegate-pack.json';
const PACK_PATH = /^(?:[\w-]+\/)*[\w-]+\.\w+$/;

type Digests = ReadonlyMap<string, string>;

// A checkout on Windows changes line endings, which is not an edit.
const computeFileDigest = (text: string): string => hash('sha256', text.replaceAll('\r\n', '\n')).slice(0, 16);

const statEntry = (path: string) => lstatSync(path, { throwIfNoEntry: false });

function readManifest(directory: string): Digests {
  const path = join(directory, MANIFEST);
  if (!statEntry(path)) return new Map();
  const text = readFileSync(path, 'utf8');
  try {
    const files = Object.entries<string>(JSON.parse(text).files);
    if (files.every(([name]) => PACK_PATH.test(name))) return new Map(files);
  } catch {
    // Reported below, like a manifest that lists a path outside the pack.
  }
  return throwDiagnostic('pack_manifest', `${path} is not a list of files that lakegate wrote`, {
    hint: 'Restore it, or choose another directory with --out.',
  });
}

/**
 * `foreign` includes a symlink or a file in place of a parent directory, through which a write would escape the pack.
 */
function getFileState(
  directory: string,
  path: string,
  previousDigests: Digests,
): 'absent' | 'ours' | 'edited' | 'foreign' {
  for (const parent of path
    .split('/')
    .map((_, depth, parts) => join(directory, ...parts.slice(0, depth)))
    .slice(1)) {
    if (statEntry(parent)?.isDirectory() === false) return 'foreign';
  }
  const entry = statEntry(join(directory, path));
  if (!entry) return 'absent';
  if (!entry.isFile() || !previousDigests.has(path)) return 'foreign';
  return computeFileDigest(readFileSync(join(directory, path), 'utf8')) === previousDigests.get(path)
    ? 'ours'
    : 'edited';
}

function findConflicts(directory: string, paths: Iterable<string>, previousDigests: Digests): Diagnostic[] {
  const hint = 'Nothing was written. Move it away, or choose another directory with --out.';
  return [...paths].flatMap((path) => {
    const state = getFileState(directory, path, previousDigests);
    const why = state === 'edited' ? 'was edited after lakegate wrote it' : 'was not written by lakegate';
    return state === 'absent' || state === 'ours'
      ? []
      : [createError('pack_conflict', `${join(directory, path)} ${why}`, { hint })];
  });
}

function catchWriteErrors<Result>(directory: string, action: () => Result): Result {
  try {
    return action();
  } catch (failure) {
    if (failure instanceof LakegateError) throw failure;
    return throwDiagnostic(
      'pack_not_written',
      `The pack could not be written to ${directory}: ${(failure as Error).message}`,
      {
        hint: 'Any earlier pack there is as it was.',
      },
    );
  }
}

/** Throws if `paths` could not be written to `directory`. Call it before any statement is sent. */
export const validatePackDirectory = (directory: string, paths: readonly string[]): void =>
  catchWriteErrors(directory, () => throwOnErrors(findConflicts(directory, paths, readManifest(directory))));

/** Performs all renames, and rolls them back if one fails. */
function moveAll(moves: readonly (readonly [from: string, to: string])[]): void {
  const completedMoves: (typeof moves)[number][] = [];
  try {
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
      completedMoves.push([from, to]);
    }
  } catch (failure) {
    for (const [from, to] of completedMoves.reverse()) renameSync(to, from);
    throw failure;
  }
}

/**
 * Replaces the previous pack. Files are staged first and the function is synchronous, so a signal cannot leave a
 * partial pack. An obsolete page is removed unless it was edited.
 */
export function writePack(directory: string, pages: ReadonlyMap<string, string>): void {
  catchWriteErrors(directory, () => {
    const previousDigests = readManifest(directory);
    throwOnErrors(findConflicts(directory, pages.keys(), previousDigests));
    const files = Object.fromEntries([...pages].map(([path, text]) => [path, computeFileDigest(text)]));
    const incoming: (readonly [string, string])[] = [...pages, [MANIFEST, `${JSON.stringify({ files }, null, 2)}\n`]];
    const outgoing = [...previousDigests.keys()].filter(
      (path) => getFileState(directory, path, previousDigests) === 'ours',
    );
    if (statEntry(join(directory, MANIFEST))) outgoing.push(MANIFEST);

    mkdirSync(directory, { recursive: true });
    const staging = mkdtempSync(join(directory, '.lakegate-staging-'));
    try {
      for (const [index, [, text]] of incoming.entries()) writeFileSync(join(staging, `new-${index}`), text);
      moveAll([
        ...outgoing.map((path, index) => [join(directory, path), join(staging, `old-${index}`)] as const),
        ...incoming.map(([path], index) => [join(staging, `new-${index}`), join(directory, path)] as const),
      ]);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  });
}
