import type { Command } from 'commander';
import { defineAccess } from './commands/access.ts';
import { defineBacktest } from './commands/backtest.ts';
import { defineCompile } from './commands/compile.ts';
import { defineDoctor } from './commands/doctor.ts';
import { defineEstimate } from './commands/estimate.ts';
import { defineExplainCost } from './commands/explain-cost.ts';
import { defineHandover } from './commands/handover.ts';
import { defineImpact } from './commands/impact.ts';
import { defineInit } from './commands/init.ts';
import { defineJobCost } from './commands/job-cost.ts';
import { defineList } from './commands/list.ts';
import { defineMeasure } from './commands/measure.ts';
import { definePlan } from './commands/plan.ts';
import { defineQuery } from './commands/query.ts';
import { defineRun } from './commands/run.ts';
import { defineSuggest } from './commands/suggest.ts';
import { defineTest } from './commands/test.ts';

/** In the order of `--help`. Each command imports its feature only when it runs, which keeps start-up short. */
export const commandDefinitions: readonly ((program: Command) => void)[] = [
  defineInit,
  definePlan,
  defineCompile,
  defineRun,
  defineEstimate,
  defineTest,
  defineBacktest,
  defineList,
  defineDoctor,
  defineHandover,
  defineMeasure,
  defineExplainCost,
  defineSuggest,
  defineQuery,
  defineImpact,
  defineAccess,
  defineJobCost,
];
