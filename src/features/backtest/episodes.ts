import type { BacktestEpisode, BacktestRun } from './types.ts';

/** The sequences of consecutive `runs` that satisfy `matches`. */
export function findEpisodes(runs: readonly BacktestRun[], matches: (run: BacktestRun) => boolean): BacktestEpisode[] {
  const episodes: BacktestEpisode[] = [];
  let wasMatch = false;
  for (const run of runs) {
    const isMatch = matches(run);
    if (isMatch) {
      const open = wasMatch ? episodes.pop() : undefined;
      episodes.push({ from: open?.from ?? run.as_of, to: run.as_of, day_count: (open?.day_count ?? 0) + 1 });
    }
    wasMatch = isMatch;
  }
  return episodes;
}
