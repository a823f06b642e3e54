import { closeSync, openSync, readSync, realpathSync, rmSync, statSync } from 'node:fs';

/** The first bytes of a JUnit report, a pull-request comment and a results document. */
const REPORT_HEADER = /^(?:<\?xml[^>]*>\s*<testsuites\b|<!-- lakegate-report -->|\{\s*"version":\s*\d+,\s*"project":)/;
const HEADER_BYTES = 512;

export interface ExistingFile {
  readonly realPath: string;
  /** The first `HEADER_BYTES` bytes, as text. */
  readonly header: string;
}

/** The regular file at `path`. Unset for a missing path, a directory or a device. */
export function findExistingFile(path: string): ExistingFile | undefined {
  try {
    if (!statSync(path).isFile()) return undefined;
    const [descriptor, buffer] = [openSync(path, 'r'), Buffer.alloc(HEADER_BYTES)];
    const header = buffer.toString('utf8', 0, readSync(descriptor, buffer));
    closeSync(descriptor);
    return { realPath: realpathSync(path), header };
  } catch {
    // A write to `path` reports the cause.
    return undefined;
  }
}

export const isReport = ({ header }: ExistingFile): boolean => REPORT_HEADER.test(header);

/**
 * Deletes the earlier reports at `paths`, so that CI cannot publish them as the result of a run that failed. Any other
 * file is kept, as is `previousPath`, the baseline of the next run.
 */
export function removeStaleReports(paths: readonly string[], previousPath?: string): void {
  const baseline = previousPath && findExistingFile(previousPath)?.realPath;
  for (const file of paths.map(findExistingFile)) {
    if (!file || !isReport(file) || file.realPath === baseline) continue;
    try {
      rmSync(file.realPath);
    } catch (failure) {
      process.emitWarning(`the earlier report could not be deleted: ${(failure as Error).message}`);
    }
  }
}
