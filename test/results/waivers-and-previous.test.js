import { join } from 'node:path';
import { expect, test } from 'vitest';
import { accountsOn, billing, eachDay, groupVerdicts, onFiles, price, usage } from '../support/account.js';

const account = accountsOn(onFiles);
const spend = billing(
  usage('2027-03-12T10:00:00Z', 150, 'ml'),
  usage('2027-03-14T10:00:00Z', 120, 'web'),
  usage('2027-03-03T10:00:00Z', 200, 'old'),
);
const teams = (more = '', limit = 100, window = '10d') =>
  `  - { id: teams, metric: cost, by: [tag.team], window: ${window}, expect: { at_most: ${limit} }${more} }\n`;
const waiver = (team, more) => `{ match: { tag.team: ${team} }, reason: Migration, ${more} }`;

test('a waiver covers its group up to its ceiling, and one that is idle is reported', () =>
  account(spend, async ({ run }) => {
    const waivers = [
      waiver('ml', 'until: 2099-01-01, up_to: 150'),
      waiver('web', 'until: 2099-01-01, up_to: 119.99'),
      waiver('base', 'until: 2099-01-01'),
    ];
    const { by, code } = await run(teams(`, waivers: [${waivers}]`));
    expect(groupVerdicts(by.teams)).toEqual({ web: 'fail 120', ml: 'waived 150', base: 'pass 10' });
    expect(by.teams.waivers.map(({ state }) => state)).toEqual(['applied', 'exceeded', 'unused']);
    expect(code).toBe(1);
  }));

test('a waiver lasts through its last day, by the later of now and the as-of time', () => {
  const rows = [...eachDay('2020-01-01', '2020-01-20'), ...eachDay('2090-01-01', '2090-01-20')].map((time) =>
    usage(time, 50, 'ml'),
  );
  return account({ 'billing.usage': rows, 'billing.list_prices': [price(1)] }, async ({ run }) => {
    const outcome = async (until, asOf) => {
      const { code, by } = await run(teams(`, waivers: [${waiver('ml', `until: ${until}`)}]`), { asOf });
      return `${code} ${by.teams.waivers[0].state}`;
    };
    expect(await outcome('2020-01-31', '2020-01-15')).toBe('1 expired');
    expect(await outcome('2090-01-15', '2090-01-15T23:59:59Z')).toBe('0 applied');
    expect(await outcome('2090-01-15', '2090-01-16')).toBe('1 expired');
  });
});

test('a standing breach does not block; a new one, or one under a changed definition, does', () =>
  account(spend, async ({ run }) => {
    const against = (earlier) => ({ args: ['--previous', join(earlier.cwd, 'out.json')] });
    const changes = ({ by }) => Object.fromEntries(by.teams.groups.map(({ key, change }) => [key['tag.team'], change]));
    const [today, before] = [await run(teams()), await run(teams(), { asOf: '2027-03-13T00:00:00Z' })];

    const same = await run(teams(', description: Reworded, owner: platform'), against(today));
    expect([same.code, changes(same)]).toEqual([0, { ml: 'standing', web: 'standing', base: undefined }]);

    const later = await run(teams(), against(before));
    expect([later.code, changes(later)]).toEqual([1, { ml: 'standing', web: 'new', base: undefined }]);
    expect(later.results.previous.resolved).toMatchObject([
      { key: { 'tag.team': 'old' }, was: { value: '200' }, now: null },
    ]);
    for (const report of [later.stdout, later.read('out.md'), later.read('out.xml')])
      expect(report).toMatch(/resolved/i);

    expect((await run(teams('', 110), against(today))).code).toBe(1);
    expect((await run(teams('', 100, '9d'), against(today))).code).toBe(1);
  }));

test('a breach that could not be evaluated before is new, and a finding is not resolved by losing its evidence', async () => {
  const blind = await account({}, ({ run }) => run(teams()));
  const seeing = await account(spend, ({ run }) => run(teams(), { args: ['--previous', join(blind.cwd, 'out.json')] }));
  expect([blind.code, seeing.code]).toEqual([3, 1]);
  await account({}, async ({ run }) => {
    const lost = await run(teams(), { args: ['--previous', join(seeing.cwd, 'out.json')] });
    expect([lost.code, lost.results.previous.resolved]).toEqual([3, []]);
    expect((await run(teams(), { args: ['--previous', join(blind.cwd, 'out.json')] })).code).toBe(3);
  });
});

test.each([
  ['nothing.json', undefined, 'cannot be read'],
  ['cut.json', '{ "version": 1, "che', 'cannot be read'],
  ['other.json', '{ "version": 1 }', "does not hold lakegate's results"],
  ['later.json', '{ "version": 2 }', 'from a later lakegate'],
])('--previous %s is refused', (name, text, message) =>
  account({}, async ({ command }) => {
    const { code, stderr } = await command(['run', '--previous', name], {
      checks: teams(),
      files: text ? { [name]: text } : {},
    });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }),
);
