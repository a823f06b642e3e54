import { readdirSync, readFileSync } from 'node:fs';

const folder = `${import.meta.dirname}/cases`;
const marks = { '!': 'error', '?': 'refused', '~': 'close' };

/**
 * A file has one case a line. After `@ FROM …` each is an expression to select from there; after `@ WITH …` or a bare
 * `@` it is a whole query. `!` marks an error on both engines, `?` a local refusal, and `~` doubles that may differ in
 * their last digits. An indented line continues the one before.
 */
export function casesIn(text) {
  let context = '';
  const lines = text.replace(/\n +/g, ' ').split('\n');
  return lines.flatMap((line) => {
    if (line.startsWith('@')) context = line.slice(1).trim();
    if (/^(@|--|$)/.test(line)) return [];
    const [, mark, source] = /^(?:([!?~]) )?(.*)/.exec(line);
    const from = context.startsWith('FROM') ? context : undefined;
    const sql = from ? `SELECT ${source} ${from}` : `${context} ${source}`.trim();
    return [{ source, from, sql, outcome: marks[mark] ?? 'same' }];
  });
}

export const caseFiles = readdirSync(folder).map((file) => ({
  name: file.replace('.txt', ''),
  cases: casesIn(readFileSync(`${folder}/${file}`, 'utf8')),
}));

export const recordingOf = (name) => `${import.meta.dirname}/recorded/${name}.txt`;

/** A line of a recording. */
export const transcript = (testCase, answer) => `${testCase.source} => ${JSON.stringify(comparable(testCase, answer))}`;

/** What has to be equal on both engines. */
export function comparable({ sql, from, outcome }, answer) {
  if (!answer.rows) return answer.refused ? 'refused' : 'error';
  const rounded = (text) => text?.replace(/\d+\.\d+(E-?\d+)?/g, (number) => Number(number).toPrecision(12)) ?? null;
  const rows = answer.rows.map((row) => (outcome === 'close' ? row.map(rounded) : row));
  if (from) return [answer.types[0], ...rows.flat()];
  if (!/ORDER BY [^)]*$/.test(sql)) rows.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  return [answer.names.map((name, index) => `${name} ${answer.types[index]}`), ...rows];
}
