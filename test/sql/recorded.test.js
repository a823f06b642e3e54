import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseSql } from '../../src/sql/parse.ts';
import { families, functionTable } from '../../src/sql/translate/functions/table.ts';
import { walk } from '../../src/sql/walk.ts';
import { caseFiles, recordingOf, transcript } from './cases.js';
import { offline } from './offline.js';

describe.each(caseFiles)('$name', ({ name, cases }) => {
  test('gives the answers recorded from Spark', async () => {
    let lines = '';
    for (const testCase of cases.filter(({ outcome }) => outcome !== 'refused')) {
      lines += `${transcript(testCase, await offline(testCase.sql))}\n`;
    }
    expect(lines).toBe(readFileSync(recordingOf(name), 'utf8'));
  });

  test('refuses what it cannot answer as Spark would', async () => {
    for (const { source, sql } of cases.filter(({ outcome }) => outcome === 'refused')) {
      expect(await offline(sql), source).toHaveProperty('refused');
    }
  });
});

test('every function has a case that is compared with Spark', () => {
  const untried = new Set(functionTable.keys());
  for (const { sql, outcome } of caseFiles.flatMap(({ cases }) => cases)) {
    if (outcome === 'error' || outcome === 'refused') continue;
    walk(parseSql(sql), (node) => {
      if (node.kind === 'call') untried.delete(node.name);
    });
  }
  // Databricks alone has these, as other names for `locate` and `if`.
  expect([...untried].sort()).toEqual(['charindex', 'iff']);
  expect(functionTable.get('charindex')).toBe(functionTable.get('locate'));
  expect(functionTable.get('iff')).toBe(functionTable.get('if'));
});

test('the manual lists the functions of the table', () => {
  const rows = Object.entries(families).map(([title, family]) => {
    const names = Object.keys(family).flatMap((key) => key.split(' '));
    return `| ${title} | ${names
      .sort()
      .map((name) => `\`${name}\``)
      .join(', ')} |\n`;
  });
  expect(readFileSync('docs/local-sql.md', 'utf8')).toContain(`|---|---|\n${rows.join('')}\n`);
});
