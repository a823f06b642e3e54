import { expect, test } from 'vitest';
import { checkWith, load } from './support.js';

const loadConfig = (config) => load({ 'lakegate.yml': config, ...checkWith() }, { target: 'prod' });
const loadPricing = (pricing) => loadConfig(`targets:\n  prod:\n    type: demo\n    pricing: ${pricing}\n`);
const loadTags = (tags) => loadConfig(`tags: ${tags}\ntargets: { prod: { type: demo } }\n`);
const formatMessages = ({ diagnostics }) => diagnostics.map(({ code, message }) => `${code}: ${message}`);

test.each([
  ['[{ discount: 5% }, { where: { sku: A }, unit_price: 1 }]', 'shadowed_rate: rate 2 never applies'],
  [
    '[{ where: { sku: { like: a% } }, discount: 5% }, { where: { sku: AB, product: SQL }, discount: 6% }]',
    'shadowed_rate',
  ],
  [
    '[{ discount: 5%, to: 2027-01-01 }, { discount: 6%, from: 2027-01-01 }, { discount: 7%, from: 2026-01-01 }]',
    'shadowed_rate: rate 3 never applies: it is shadowed by rate 1 and rate 2',
  ],
  ['[{ where: { product: SQLL }, discount: 5% }]', 'unknown_value: SQLL is not a known product'],
  ['[{ where: { sku: "%JOBS%" }, discount: 5% }]', 'bad_value: sku is never %JOBS%'],
  ['[{ where: { team: ml }, discount: 5% }]', 'unknown_key'],
  ['[{ discount: 0.3 }]', 'invalid_value: discount (0.3) must be from 0% to 100%, with the percent sign'],
  ['[{ discount: 101% }]', 'invalid_value: discount (101%)'],
  ['[{ unit_price: -1 }]', 'invalid_value: unit_price (-1)'],
  ['[{ unit_price: 1, discount: 5% }]', 'conflicting_keys'],
  ['[{ from: 2027-01-01 }]', 'missing_key: a rate needs unit_price or discount'],
  ['[{ discount: 5%, from: 01/02/2027 }]', 'bad_date: from (01/02/2027) is not a date'],
  ['[{ discount: 5%, from: 2027-02-01, to: 2027-02-01 }]', 'invalid_value: `to` must be later than `from`'],
])('rates: %s', (rates, message) => {
  expect(formatMessages(loadPricing(`{ rates: ${rates} }`))).toEqual([expect.stringContaining(message)]);
});

test('a rate that applies on some dates or to some usage is not shadowed', () => {
  const rates = `[{ where: { product: [SQL, DLT] }, discount: 5%, to: 2027-01-01 }, { where: { product: sql }, discount: 6% },
      { where: { product: [SQL, JOBS] }, discount: 7% }, { discount: 22.5 % }]`;
  const { project, diagnostics } = loadPricing(`{ rates: ${rates} }`);
  expect(diagnostics).toEqual([]);
  expect(project.target.pricing.rates.map(({ amount }) => amount)).toEqual(['0.95', '0.94', '0.93', '0.775']);
});

test.each([
  ['{ report_currency: EUR }', 'missing_key: report_currency EUR needs exchange_rates'],
  ['{ exchange_rates: [{ from: 2027-01-01, rate: 1 }] }', 'conflicting_keys: exchange_rates needs a report_currency'],
  ['{ report_currency: EUR, exchange_rates: [{ from: 2027-01-01, rate: 0 }] }', 'invalid_value: rate (0)'],
  [
    '{ report_currency: EUR, exchange_rates: [{ from: 2027-01-01, rate: 1 }, { from: 2027-01-01, rate: 2 }] }',
    'invalid_value: two exchange rates apply on 2027-01-01',
  ],
])('pricing: %s', (pricing, message) => {
  expect(formatMessages(loadPricing(pricing))).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['{ team: { aliases: { a: [x], b: [X] } } }', 'x cannot be an alias of b: it is already an alias of a'],
  ['{ team: { aliases: { a: [b], b: [c] } } }', 'b cannot be an alias of a: it has aliases of its own'],
  ['{ team: { keys: a }, Team: { keys: b } }', 'duplicate_key: tags has team twice'],
  ['{ team: { defaults: [{ where: { workspace: prod }, value: a }] } }', 'a tag default cannot match on workspace'],
  ['{ team: { keys: [team, owner] } }', 'tag.team would show the values of owner unmasked'],
])('tags: %s', (tags, message) => {
  expect(formatMessages(loadTags(tags))).toEqual([expect.stringContaining(message)]);
});
