import { throwDiagnostic } from '../../diagnostics/diagnostic.ts';
import { formatSuggestion } from '../../diagnostics/suggest.ts';
import type { Measurement } from '../../evaluate/measurement.ts';
import type { Filter, RawWindow } from '../../model/check.ts';
import { unmarkPersonal } from '../../model/personal.ts';
import { formatFirstItems } from '../../report/wording/lists.ts';
import { assertReadable, measureMetrics } from '../../runtime/measure-metrics.ts';
import type { Session } from '../../runtime/session.ts';
import type { Job } from './types.ts';

export interface JobQuery {
  /** A job's name or id. */
  readonly job: string;
  /** Only the jobs of this workspace, by id. */
  readonly workspace?: string;
  /** The default is 30 days. */
  readonly window?: RawWindow;
}

/** If a job has several names, the one in the first of `measurements` is used. */
function collectJobs(measurements: readonly Measurement[], requestedName: string): Job[] {
  const keys = measurements.toReversed().flatMap(({ groups }) => groups.flatMap(({ key }) => key));
  const names = new Map(keys.flatMap(({ ids, label }) => (label ? [[ids.join('/'), label]] : [])));
  return [...names]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, name]) => {
      const [workspace_id = '', job_id = ''] = id.split('/');
      return {
        workspace_id,
        job_id,
        name,
        development_copy: name.startsWith('[dev ') && unmarkPersonal(name).endsWith(`] ${requestedName}`),
      };
    })
    .sort((a, b) => Number(a.development_copy) - Number(b.development_copy));
}

/**
 * The jobs with this name or id, and their development copies. A deleted job is known by its runs, and one in another
 * region by its billing rows, in which its name may change. Costs are therefore queried afterwards, by id.
 */
export async function findJobs(session: Session, { job, workspace, window }: JobQuery): Promise<Job[]> {
  const literal = job.replace(/[\\%_]/g, '\\$&');
  const inWorkspace: Filter[] = workspace
    ? [{ dimension: 'workspace_id', tests: [{ kind: 'one_of', values: [workspace] }] }]
    : [];
  const where: Filter[] = [
    { dimension: 'job', tests: [{ kind: 'like', patterns: [literal, `[dev %] ${literal}`] }] },
    ...inWorkspace,
  ];
  const measurements = await measureMetrics(session, [
    { metric: 'job_count', by: ['job'], where },
    { metric: 'job_runs', by: ['job'], where, window },
    { metric: 'dbus', by: ['job'], where, window },
  ]);
  assertReadable(measurements);
  const jobs = collectJobs(measurements, job);
  if (jobs.length > 0) return jobs;

  const known = collectJobs(
    await measureMetrics(session, [{ metric: 'job_count', by: ['job'], where: inWorkspace }]),
    job,
  );
  const names = [...new Set(known.map(({ name }) => unmarkPersonal(name)))];
  const containing = names.filter((name) => name.toLowerCase().includes(job.toLowerCase()));
  const otherwise =
    'A deleted job, or one in another region, is found only if it ran in the window: try a longer --window.';
  return throwDiagnostic(
    'unknown_job',
    `no job${workspace ? ` in workspace ${workspace}` : ''} has the name or id ${job}`,
    {
      hint: formatSuggestion(
        job,
        names,
        containing.length > 0
          ? `Names that contain it: ${formatFirstItems(containing, 5, String).join(', ')}.`
          : otherwise,
      ),
    },
  );
}
