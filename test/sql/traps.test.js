import { expect, test } from 'vitest';
import { offline } from './offline.js';
import answers from './traps.json';

test.each(answers)('$sql', async ({ sql, type, value, error }) => {
  const expected = error ? { error: expect.stringMatching(/by zero/i) } : { types: [type], rows: [[value]] };
  expect(await offline(`SELECT ${sql}`)).toMatchObject(expected);
});
