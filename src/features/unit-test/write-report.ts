import { writeFiles } from '../../io/write-files.ts';
import { renderTestJunit } from './report.ts';
import type { TestResults } from './types.ts';

export { renderTestReport } from './report.ts';

export const writeTestsJunit = (results: TestResults, path: string): Promise<void> =>
  writeFiles([[path, renderTestJunit(results)]]);
