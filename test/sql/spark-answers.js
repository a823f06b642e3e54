import { asText } from './offline.js';

const BATCH = 25;

async function answerTo(spark, sql) {
  try {
    const columns = await spark.execute(`DESCRIBE QUERY ${sql}`);
    const rows = await spark.execute(asText(sql, columns.length));
    return { names: columns.map(([name]) => name), types: columns.map(([, type]) => type), rows };
  } catch (error) {
    return { error: error.message };
  }
}

/** One statement for many expressions, halved until the one that fails stands alone. */
async function answersToBatch(spark, batch) {
  if (batch.length === 1) return [await answerTo(spark, batch[0].sql)];
  const items = batch.map(({ source }, index) => `${source} AS e${index}`);
  const { types, rows } = await answerTo(spark, `SELECT ${items.join(', ')} ${batch[0].from}`);
  if (rows) return types.map((type, index) => ({ types: [type], rows: rows.map((row) => [row[index]]) }));
  const half = batch.length >> 1;
  return [...(await answersToBatch(spark, batch.slice(0, half))), ...(await answersToBatch(spark, batch.slice(half)))];
}

/** Spark's answer to each case, in the form that `offline` gives. */
export async function sparkAnswers(spark, cases) {
  const batches = [];
  for (const next of cases) {
    const isBatchable = next.from && next.outcome !== 'error';
    const open = batches.findLast((batch) => batch[0].from === next.from && batch[0].outcome !== 'error');
    if (isBatchable && open?.length < BATCH) open.push(next);
    else batches.push([next]);
  }
  const answers = new Map();
  for (const batch of batches) {
    for (const [index, answer] of (await answersToBatch(spark, batch)).entries()) answers.set(batch[index], answer);
  }
  return answers;
}
