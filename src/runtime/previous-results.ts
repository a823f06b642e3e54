import { readFile } from 'node:fs/promises';
import { throwDiagnostic } from '../diagnostics/diagnostic.ts';
import type { Results } from '../results/document.ts';
import { PREVIOUS_HINT, parseResults } from '../results/parse.ts';
import type { Session } from './session.ts';

async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (failure) {
    return throwDiagnostic('bad_previous', `${path} cannot be read: ${(failure as Error).message}`, {
      hint: PREVIOUS_HINT,
    });
  }
}

/** Loads an earlier run's results from a path or an object. */
export async function loadPreviousResults(input: string | Results, { context }: Session): Promise<Results> {
  const name = typeof input === 'string' ? input : 'previous';
  const previous = parseResults(typeof input === 'string' ? await readJson(input) : structuredClone(input), name);
  if (previous.synthetic !== (context.target.type === 'demo')) {
    const message = `${name} is from the target ${previous.target}, and synthetic data cannot be compared with real data`;
    throwDiagnostic('bad_previous', message);
  }
  return previous;
}
