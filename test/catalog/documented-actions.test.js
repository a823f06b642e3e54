import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

// Otherwise a check that expects none of an action would be inconclusive in an account where it has never occurred.
test('every action that the audit source classifies is a documented value of `action`', () => {
  const { sql, dimensions } = parse(
    readFileSync(new URL('../../templates/sources/audit.yml', import.meta.url), 'utf8'),
  );
  const actions = [...sql.matchAll(/action_name (?:= '\w+'|IN \([^)]*\))/g)].flatMap(([condition]) =>
    condition.match(/(?<=')\w+(?=')/g),
  );
  expect(actions).toContain('IpAccessDenied');
  expect(actions.filter((action) => !dimensions.action.known.includes(action))).toEqual([]);
});
