import { expect, test } from 'vitest';
import { measureWidth, wrapText } from '../../src/report/text/width.ts';

const FAMILY = '👨‍👩‍👧';

test.each([
  ['abc', 3],
  ['日本', 4],
  ['e\u0301', 1],
  [FAMILY, 2],
])('%s takes %i columns', (text, columnCount) => {
  expect(measureWidth(text)).toBe(columnCount);
});

test('a hard wrap never splits a joined emoji', () => {
  expect(wrapText(FAMILY.repeat(3), 4, { hard: true })).toEqual([FAMILY.repeat(2), FAMILY]);
});
