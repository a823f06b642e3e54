import type { CheckResult, Results } from './document.ts';

export function computeExitCode(checks: readonly CheckResult[]): Results['exit_code'] {
  const blocking = checks.flatMap((check) =>
    (check.groups?.length ? check.groups : [check]).filter((outcome) => outcome.blocking),
  );
  if (blocking.length === 0) return 0;
  return blocking.some(({ status }) => status === 'fail') ? 1 : 3;
}
