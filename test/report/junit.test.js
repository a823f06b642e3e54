import { expect, test } from 'vitest';
import { renderJunitDocument, renderJunitReport } from '../../src/report/junit.ts';
import { elementsOf } from './parse.js';
import { breach, check, eventful, group, grouped, results, unjudged } from './results.js';

const standing = { blocking: false, change: 'standing' };
const doubt = unjudged('history_too_short', 'No rows are visible before March.');

test.each([
  ['a breach', check('c', breach), 'failure'],
  ['a failed statement', check('c', { ...unjudged(null, 'Timed out.'), status: 'error' }), 'error'],
  ['an inconclusive check', check('c', doubt), 'error'],
  ['a waived breach', check('c', { ...breach, status: 'waived', blocking: false }), 'skipped'],
  ['a check that is too early', check('c', unjudged('too_early', 'Rows are due.')), 'skipped'],
  ['a standing breach', check('c', { ...breach, ...standing }), 'skipped'],
  ['an advisory check with no verdict', check('c', { ...doubt, severity: 'warn', blocking: false }), 'skipped'],
  ['an advisory breach', check('c', { ...breach, status: 'warn', severity: 'warn', blocking: false }), 'system-out'],
  [
    'a new doubt beside a standing breach',
    grouped('c', [group('a', { ...breach, ...standing }), group('b', doubt)]),
    'error',
  ],
  ['a pass', check('c'), 'system-out'],
])('the element of %s', (_, result, element) => {
  expect(elementsOf(renderJunitReport(results([result])))[3].name).toBe(element);
});

test('the root and the suite have totals and times, and each case its own name', () => {
  const [root, suite, ...rest] = elementsOf(renderJunitReport(eventful));
  const totals = { tests: '8', failures: '1', errors: '2', time: '1.234' };
  expect(root).toMatchObject({ name: 'testsuites', attributes: totals });
  expect(suite.attributes).toMatchObject({ ...totals, skipped: '2', timestamp: '2027-03-20T06:05:00' });
  const cases = rest.filter(({ name }) => name === 'testcase').map(({ attributes }) => attributes);
  expect(cases.map(({ name }) => name)).toEqual(eventful.checks.map(({ id }) => id));
  expect(cases[0]).toMatchObject({ classname: 'acme.demo' });
  expect(rest[1].text).toContain('checks/cost.yml');
});

/** The attributes that Jenkins' xUnit plugin accepts on each element. A `!` marks a required one. */
const JENKINS_ATTRIBUTES = {
  testsuites: 'name time tests failures errors',
  testsuite: 'name! tests! failures! errors! time skipped timestamp hostname id package file',
  testcase: 'name! classname time group',
  failure: 'type message',
  error: 'type message',
  skipped: 'type message',
  'system-out': '',
};

test.each([
  ['every outcome', eventful],
  ['no checks', results([])],
])('a report with %s has only the attributes that junit-10.xsd allows', (_, input) => {
  for (const { name, attributes } of elementsOf(renderJunitReport(input))) {
    const declared = JENKINS_ATTRIBUTES[name].split(' ');
    expect(Object.keys(attributes).filter((key) => !declared.includes(key) && !declared.includes(`${key}!`))).toEqual(
      [],
    );
    expect(declared.filter((key) => key.endsWith('!') && !(key.slice(0, -1) in attributes))).toEqual([]);
    expect(attributes.time ?? '0').toMatch(/^\d+(\.\d{1,3})?$/);
  }
});

test('a failure has a message, and a body with its evidence', () => {
  const failure = elementsOf(renderJunitReport(results([check('c', breach)])))[3];
  expect(failure.attributes.message).toBe('fail: 4,320.55 USD, expected at most 4,200.00 USD (120.55 USD over)');
  expect(failure.text).toContain('Evidence: system.billing.usage: rows from 2026-03-20');
});

test('text survives XML, however often it ends a CDATA section', () => {
  const text = `a]]>b]]>]]>&amp;<c>"'`;
  const cases = [{ classname: text, name: `${text}\u001b\ud800`, result: 'failure', message: text, body: `${text}\0` }];
  const [, , testCase, failure] = elementsOf(
    renderJunitDocument({ name: text, timestamp: '2027-01-02T00:00:00Z', seconds: 0, cases }),
  );
  expect(testCase.attributes).toMatchObject({ classname: text, name: `${text}␛\ufffd` });
  expect(failure.attributes.message).toBe(text);
  expect(failure.text.trim()).toBe(`${text}␀`);
});
