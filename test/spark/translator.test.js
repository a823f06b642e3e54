import { afterAll, expect, test } from 'vitest';
import { caseFiles, recordingOf, transcript } from '../sql/cases.js';
import { offline } from '../sql/offline.js';
import { sparkAnswers } from '../sql/spark-answers.js';
import { connectToSpark } from '../support/spark-client.js';

const spark = connectToSpark(Number(process.env.LAKEGATE_SPARK_PORT));
afterAll(() => spark.close());

test.each(caseFiles)(
  '$name: the local engine gives the answers of live Spark',
  { timeout: 600_000 },
  async ({ name, cases }) => {
    const answered = cases.filter(({ outcome }) => outcome !== 'refused');
    const answers = await sparkAnswers(spark, answered);
    for (const testCase of answered) {
      const answer = answers.get(testCase);
      expect.soft(!!answer.error, `${testCase.source}: ${answer.error}`).toBe(testCase.outcome === 'error');
      expect.soft(transcript(testCase, await offline(testCase.sql))).toBe(transcript(testCase, answer));
    }
    // `npm test` replays this without Spark. After adding a case, run this file with `--update`.
    const recording = answered.map((testCase) => `${transcript(testCase, answers.get(testCase))}\n`).join('');
    await expect(recording).toMatchFileSnapshot(recordingOf(name));
  },
);
