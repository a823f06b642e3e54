/// <reference lib="esnext.disposable" preserve="true" />
import { hasErrors, throwOnErrors } from '../diagnostics/diagnostic.ts';
import type { Project } from '../model/project.ts';
import type { TableNote } from '../model/query-result.ts';
import { loadProject } from '../project/load.ts';
import { loadProjectConfig } from '../project/settings.ts';
import type { IdentityPolicy } from './command.ts';
import { applyCiDefault, runCommand } from './command.ts';
import type { Connection } from './connection.ts';
import { createConnection } from './connection.ts';
import { resolveHashKey } from './hash-key.ts';
import { openEngine } from './open-engine.ts';
import type { SessionOptions } from './options.ts';
import type { ProjectPlan } from './planning.ts';
import { getLoadOptions, planProject } from './planning.ts';
import type { ExecutionContext } from './run-context.ts';
import { createRunContext } from './run-context.ts';

/** What one command works with: a project's target, opened, and the command's clock. */
export interface Session extends AsyncDisposable {
  readonly connection: Connection;
  readonly context: ExecutionContext;
  /** The project without its checks. */
  readonly project: Project;
  readonly options: SessionOptions;
  readonly startedAt: number;
  /** Loads, selects and plans the project's checks. */
  planProject(): Promise<ProjectPlan>;
}

async function openSession(options: SessionOptions): Promise<Session> {
  const startedAt = Date.now();
  const projectConfig = loadProjectConfig(getLoadOptions(options));
  if (!projectConfig.project || hasErrors(projectConfig.diagnostics)) {
    throwOnErrors(loadProject(getLoadOptions(options), projectConfig).diagnostics);
  }
  const project = projectConfig.project as Project;
  const context = createRunContext(project, options);
  const notes: TableNote[] = [];
  const engine = await openEngine(context, options, (notice) =>
    notice.kind === 'table' ? notes.push(notice) : options.onProgress?.(notice),
  );
  return {
    connection: createConnection(engine, options, notes),
    context,
    project,
    options,
    startedAt,
    planProject: () => planProject(options, { projectConfig, context }),
    async [Symbol.asyncDispose]() {
      await engine.close();
      options.onProgress?.({ kind: 'finished' });
    },
  };
}

/**
 * `runCommand` for a command that reads data: the target is open while `action` runs. The hash key is resolved only if
 * the result depends on it.
 */
export const runInSession = <Result>(
  options: SessionOptions,
  policy: IdentityPolicy,
  action: (session: Session) => Promise<Result>,
): Promise<Result> =>
  runCommand(applyCiDefault(options), policy, async (resolvedOptions, masker) => {
    await using session = await openSession(resolvedOptions);
    masker.nonPersonalTags = session.project.nonPersonalTags ?? [];
    const result = await action(session);
    if (masker.hashKey === undefined && masker.requiresHashKey(result)) masker.hashKey = await resolveHashKey(session);
    return result;
  });
