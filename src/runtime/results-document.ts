import { markFingerprint } from '../model/personal.ts';
import { formatIsoTime } from '../model/time.ts';
import type { CheckResult, Results } from '../results/document.ts';
import { computeExitCode } from '../results/exit-code.ts';
import type { SessionOptions } from './options.ts';
import type { Session } from './session.ts';

export interface RunOptions extends SessionOptions {
  /** An earlier run's results, or the path of its JSON. Findings that it already had do not block. */
  readonly previous?: string | Results;
}

/** Loads `previous` if it is set. Call it before any statement is sent. Its validator is loaded only on demand. */
export async function loadOptionalPrevious(
  session: Session,
  previous: RunOptions['previous'],
): Promise<Results | undefined> {
  if (previous === undefined) return undefined;
  return (await import('./previous-results.ts')).loadPreviousResults(previous, session);
}

/** The fields with which every command's JSON identifies its data. */
export function describeSession({ context, options }: Session) {
  const synthetic = context.target.type === 'demo';
  return {
    target: context.target.name,
    synthetic,
    notice: synthetic ? 'These values come from synthetic data, not from a real account.' : undefined,
    as_of: formatIsoTime(context.asOf),
    identities: options.showIdentities ? ('shown' as const) : ('masked' as const),
  };
}

export function createResults(session: Session, checks: readonly CheckResult[]): Results {
  const { identities, ...scope } = describeSession(session);
  return {
    version: 1,
    project: session.project.name,
    ...scope,
    run_at: formatIsoTime(session.context.now),
    duration_ms: Date.now() - session.startedAt,
    statements: session.connection.getStatementCount(),
    identities,
    hash_key_id: checks.some(({ groups }) => groups?.length) ? markFingerprint('hash key') : undefined,
    exit_code: computeExitCode(checks),
    checks,
  };
}
