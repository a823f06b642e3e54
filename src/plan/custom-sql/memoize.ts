import { SqlError } from '../../sql/error.ts';

/** Well above what real queries need, and about one second of work. */
const MAX_STEPS = 500_000;

export const createComplexityError = () =>
  new SqlError('too_large', 'the query passes too many names through too many steps to be validated', undefined, {
    hint: 'Split it into several checks, or name the columns that each step needs.',
  });

/**
 * Creates memoized functions that share one step budget. A cyclic call, as in a recursive CTE, returns `cycleResult`.
 */
export function createMemoizer() {
  let steps = 0;
  return <Key, Result>(
    cycleResult: NoInfer<Result>,
    compute: (key: Key) => Result,
    identify: (key: Key) => unknown = (key) => key,
  ) => {
    const cache = new Map<unknown, Result>();
    return (key: Key): Result => {
      const id = identify(key);
      if (cache.has(id)) return cache.get(id) as Result;
      const result = cache.set(id, cycleResult) && compute(key);
      steps += 1 + (Array.isArray(result) ? result.length / 4 : 0);
      if (steps > MAX_STEPS) throw createComplexityError();
      cache.set(id, result);
      return result;
    };
  };
}
