import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../support/cli.js';
import { withLocalEngine } from '../../support/local.js';
import { CELLS, CLEAN, cellsWith, csv, HEADER, readFiles, refusal, USAGE_SQL } from './exports.js';

const readCsv = (text, sql, options) => readFiles({ 'billing/usage.csv': text }, sql, options);
const times = (...usage_start_time) => csv(cellsWith({ usage_start_time, usage_date: ['', ''] }));
const without = (name) => {
  const drop = (row) => row.filter((_, index) => HEADER[index] !== name);
  return csv(CELLS.map(drop), { header: drop(HEADER) });
};
const mixed = (text) => text.replace('\n', '\r\n');
const quantities = (delimiter, ...usage_quantity) => csv(cellsWith({ usage_quantity }), { delimiter });

describe('gives the clean result', () => {
  test.each(
    Object.entries({
      'as downloaded': csv(),
      'byte-order mark and CRLF': `\uFEFF${csv().replaceAll('\n', '\r\n')}`,
      'carriage returns alone': csv().replaceAll('\n', '\r'),
      'mixed line endings': mixed(csv()),
      'mixed line endings after a quote': csv().replace('"\n', '"\r\n'),
      'no final line end': csv().trimEnd(),
      semicolons: csv(CELLS, { delimiter: ';' }),
      tabs: csv(CELLS, { delimiter: '\t' }),
      'decimal commas': quantities(';', '1234,123456789012345678', '-0,1'),
      'decimal commas and grouping': quantities('\t', '1.234,123456789012345678', '-0,1'),
      'grouping commas': quantities(',', '1,234.123456789012345678', '-1E-1'),
      'headers in another case, with spaces': csv(CELLS, {
        header: HEADER.map((name) => ` ${name.toUpperCase().replaceAll('_', ' ')}`),
      }),
      'another order and an unknown column': csv(
        CELLS.map((row) => [...row, 'x'].reverse()),
        { header: [...HEADER, 'note'].reverse() },
      ),
      'a title above the header': `sep=,\n\nUsage, January\n,,,,,,\n${csv()}`,
      'empty rows': csv().replaceAll('\n', '\n\n,,,,,,\n  \n,,\n'),
      'a header that comes again': csv([CELLS[0]]) + csv([CELLS[1]]),
      'spaces around values': csv(
        cellsWith({ workspace_id: [' 1234567890123456', '1001 '], custom_tags: [undefined, ' null'] }),
      ),
      "Spark's backslash before a quote": csv().replaceAll('""', '\\"'),
      'quoted inner values, and keys in any order or case': csv(
        cellsWith({ product_features: ['{"new":1,"IS_SERVERLESS":"true"}'], usage_metadata: ['{"job_id":7}'] }),
      ),
      'ids that pandas made into floats': csv(cellsWith({ workspace_id: ['1234567890123456.0', '1001.0'] })),
      'no date column': without('usage_date'),
      offsets: times('2027-01-02T10:00:00.000+01:00', '2027-01-13 18:00:00 -0530'),
      'an offset across midnight': times('2027-01-02 09:00 UTC', '2027-01-14T01:30:00+02'),
      'day first': times('02.01.2027 09:00', '13.01.2027 23:30'),
      'month first': times('1/2/27 9:00 AM', '1/13/27 11:30 PM'),
      'names of months': times('Sat, 2 Jan 2027 09:00:00 GMT', 'January 13th, 2027, 11:30 pm'),
      'seconds and milliseconds since 1970': times('1798880400', '1799883000000'),
    }),
  )('%s', async (_, text) => {
    expect(await readCsv(text)).toEqual(CLEAN);
  });

  test('gzip', async () => {
    expect(await readFiles({ 'billing/usage.csv.gz': gzipSync(csv()) })).toEqual(CLEAN);
  });

  test('date_order settles what the data does not', async () => {
    const days = (dateOrder) =>
      readCsv(times('01/02/2027 12:05 AM', '03/04/2027'), 'SELECT usage_start_time FROM system.billing.usage', {
        dateOrder,
      });
    expect(await days('day_first')).toEqual([['2027-02-01T00:05:00Z'], ['2027-04-03T00:00:00Z']]);
    expect(await days('month_first')).toEqual([['2027-01-02T00:05:00Z'], ['2027-03-04T00:00:00Z']]);
  });

  test('prices keep 18 places inside JSON text', async () => {
    const pricing = '{"effective_list":{"default":0.123456789012345678},"default":"0.023000000000000000"}';
    const files = { 'billing/list_prices.csv': csv([[pricing]], { header: ['pricing'] }) };
    const sql = 'SELECT pricing.effective_list.default, pricing.default FROM system.billing.list_prices';
    expect(await readFiles(files, sql)).toEqual([['0.123456789012345678', '0.023']]);
  });

  test.each(['', '\uFEFF\n', csv([])])('an empty file or a header alone is an empty table: %j', async (text) => {
    expect(await readCsv(text)).toEqual([]);
  });
});

describe('names the file, the line and the cause', () => {
  const multiline = csv(cellsWith({ custom_tags: ['{\n"team":"a"\n}'], usage_quantity: [undefined, 'n/a'] }));
  test.each([
    [
      'an ambiguous date',
      times('01/02/2027 09:00', '03/04/2027 09:00'),
      'line 2: usage_start_time holds "01/02/2027 09:00", which could be day first or month first',
    ],
    [
      'both date orders',
      times('13/01/2027', '01/13/2027'),
      'line 3: usage_start_time holds "01/13/2027", which is not a date',
    ],
    [
      'a day that does not exist',
      times(undefined, '2027-02-30 09:00:00'),
      'line 3: usage_start_time holds "2027-02-30 09:00:00", which is not a date',
    ],
    ['a named time zone', times('2027-01-02 09:00:00 CET'), 'line 2: usage_start_time holds "2027-01-02 09:00:00 CET"'],
    ["a spreadsheet's day number", times('46389.375'), 'line 2: usage_start_time holds "46389.375"'],
    [
      'a date far from its time',
      csv(cellsWith({ usage_date: [undefined, '2027-01-02'] })),
      'line 3: usage_date holds "2027-01-02", which is not the day',
    ],
    ['no time, as in a row of totals', `${csv()}\nTotal,,,1234,,,\n`, 'line 5: usage_start_time is empty'],
    ['no quantity', quantities(',', '1', 'null'), 'line 3: usage_quantity is empty'],
    [
      'text for a number, below a value of three lines',
      `Title\r\n${multiline.replaceAll('\n', '\r\n')}`,
      'line 6: usage_quantity holds "n/a", which is not a plain number',
    ],
    ['an ambiguous number', quantities('\t', '1,234', '5'), 'line 2: usage_quantity holds "1,234"'],
    ['both decimal marks', quantities(';', '1,5', '2.5'), 'line 3: usage_quantity holds "2.5"'],
    [
      'a rounded id',
      csv(cellsWith({ workspace_id: ['1.23457E+15'] })),
      'line 2: workspace_id holds "1.23457E+15": a spreadsheet has rounded',
    ],
    [
      'a map that is not JSON',
      csv(cellsWith({ custom_tags: [undefined, '{team -> a}'] })),
      'line 3: custom_tags holds "{team -> a}", which is not a JSON object',
    ],
    [
      'a bad value inside a struct',
      csv(cellsWith({ product_features: ['{"is_serverless":"maybe"}'] })),
      'line 2: product_features.is_serverless holds "maybe"',
    ],
    ['a file that is cut off', csv().slice(0, -12), 'line 3: the row has fewer cells than the header'],
    ['a cell too many', `${csv().trimEnd()},x\n`, 'line 3: the row has more cells than the header'],
    ['a cell too many, among mixed line endings', mixed(`${csv().trimEnd()},x\n`), 'line 3: the row has more cells'],
    ['a cell too few, among mixed line endings', mixed(csv().slice(0, -12)), 'line 3: the row has fewer cells'],
    ['an open quote, among mixed line endings', mixed(`${csv()}"1001,2027\n1002\n`), 'line 4: a quote is not closed'],
    ['an open quote', `${csv()}"1001,2027\n`, 'line 4: a quote is not closed'],
    ['Windows-1252', Buffer.from(csv(), 'latin1'), 'line 2: the text is not UTF-8'],
    ['no header', csv([CELLS[1]], { header: CELLS[0] }), 'line 1: there is no header'],
    ['rows above the header', csv([HEADER, CELLS[1]], { header: CELLS[0] }), 'line 1: this looks like a row'],
    [
      'a column twice',
      csv(CELLS, { header: HEADER.with(0, 'Usage Date') }),
      'line 1: the header has "usage_date" twice',
    ],
  ])('%s', async (_, text, message) => {
    expect(await refusal(readCsv(text))).toContain(`bad_data: billing/usage.csv, ${message}`);
  });

  test('UTF-16', async () => {
    expect(await refusal(readCsv(Buffer.from(`\uFEFF${csv()}`, 'utf16le')))).toContain(
      'billing/usage.csv is not UTF-8',
    );
  });

  test('a fraction in a whole number', async () => {
    const files = { 'compute/warehouses.csv': 'warehouse_id,auto_stop_minutes\na,10.0\nb,1.5\n' };
    expect(await refusal(readFiles(files, 'SELECT auto_stop_minutes FROM system.compute.warehouses'))).toContain(
      'line 3: auto_stop_minutes holds "1.5"',
    );
  });
});

test('a column that the file lacks stops only the statements that use it', async () => {
  const path = folderWith({ 'billing/usage.csv': without('custom_tags') });
  await withLocalEngine({ kind: 'files', path }, async (run) => {
    await expect(run(USAGE_SQL)).rejects.toMatchObject({
      fault: 'missing_column',
      message: 'billing/usage.csv lacks custom_tags.',
      about: { table: 'billing.usage', column: 'custom_tags' },
    });
    expect((await run('SELECT usage_date FROM system.billing.usage')).rows).toEqual([['2027-01-02'], ['2027-01-13']]);
  });
});

test.each([
  [999, []],
  [
    1000,
    [
      {
        kind: 'table',
        table: 'billing.usage',
        incomplete: true,
        message: expect.stringContaining('exactly 1,000 rows'),
      },
    ],
  ],
  [1001, []],
])('an export of %i rows', async (count, expected) => {
  const path = folderWith({ 'billing/usage.csv': csv(Array(count).fill(CELLS[1])) });
  await withLocalEngine({ kind: 'files', path }, async (run, notices) => {
    await Promise.all([run(USAGE_SQL), run(USAGE_SQL)]);
    expect(notices).toEqual(expected);
  });
});
