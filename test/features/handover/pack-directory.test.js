import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writePack } from '../../../src/features/handover/pack-directory.ts';
import { folderWith } from '../../support/cli.js';
import { filesIn } from './pack.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync), writeFileSync: vi.fn(fs.writeFileSync) };
});

const write = (folder, pages) => writePack(folder, new Map(Object.entries(pages)));
const FIRST = { 'README.md': 'first\n', 'checks/a.md': 'a\n', 'checks/b.md': 'b\n' };
const SECOND = { 'README.md': 'second\n', 'checks/c.md': 'c\n' };

function packed(others) {
  const folder = folderWith(others);
  write(folder, FIRST);
  return folder;
}

function pagesIn(folder) {
  const { '.lakegate-pack.json': _, ...pages } = filesIn(folder);
  return pages;
}

test("a new pack replaces the earlier one's files, and no others", () => {
  const folder = packed({ 'notes.md': 'mine', 'checks/mine.md': 'mine too' });
  writeFileSync(join(folder, 'checks/b.md'), 'edited');
  write(folder, SECOND);
  expect(pagesIn(folder)).toEqual({
    ...SECOND,
    'notes.md': 'mine',
    'checks/mine.md': 'mine too',
    'checks/b.md': 'edited',
  });
});

test('a checkout that changed line endings is not an edit', () => {
  const folder = packed();
  writeFileSync(join(folder, 'README.md'), 'first\r\n');
  write(folder, SECOND);
  expect(pagesIn(folder)).toEqual(SECOND);
});

test.each([
  ['a page that was edited', 'README.md', /README\.md was edited after lakegate wrote it/],
  ["somebody else's file", 'checks/c.md', /c\.md was not written by lakegate/],
  ['a manifest that is not JSON', '.lakegate-pack.json', /is not a list of files that lakegate wrote/],
])('%s stops it, and nothing changes', (_, path, message) => {
  const folder = packed();
  writeFileSync(join(folder, path), 'mine');
  const before = filesIn(folder);
  expect(() => write(folder, SECOND)).toThrow(message);
  expect(filesIn(folder)).toEqual(before);
});

test('a manifest cannot reach outside the pack', () => {
  const folder = packed();
  const manifest = readFileSync(join(folder, '.lakegate-pack.json'), 'utf8').replace('"README.md"', '"../README.md"');
  mkdirSync(join(folder, 'inner'));
  writeFileSync(join(folder, 'inner/.lakegate-pack.json'), manifest);
  expect(() => write(join(folder, 'inner'), SECOND)).toThrow('pack_manifest');
  expect(filesIn(folder)['README.md']).toBe('first\n');
});

test('a link in place of a folder is not followed', () => {
  const [folder, elsewhere] = [folderWith(), folderWith()];
  symlinkSync(elsewhere, join(folder, 'checks'));
  expect(() => write(folder, SECOND)).toThrow('pack_conflict');
  expect(filesIn(elsewhere)).toEqual({});
});

// Replacing the first pack takes three writes, then four moves out and three in.
test.each([
  ['write', writeFileSync, 3],
  ['move', renameSync, 7],
])('a failure at any %s leaves the earlier pack whole', (_, call, calls) => {
  const real = call.getMockImplementation();
  for (let failing = 0; failing < calls; failing++) {
    const folder = packed();
    const before = filesIn(folder);
    for (let earlier = 0; earlier < failing; earlier++) call.mockImplementationOnce(real);
    call.mockImplementationOnce(() => {
      throw new Error('ENOSPC: no space left on device');
    });
    expect(() => write(folder, SECOND)).toThrow(/pack_not_written.*no space left/);
    expect(filesIn(folder)).toEqual(before);
  }
});
