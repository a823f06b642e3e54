import { distance } from 'fastest-levenshtein';

/** Up to `maxCount` candidates within a small edit distance of `input`, nearest first. */
export function findNearest(input: string, candidates: Iterable<string>, maxCount = 1): string[] {
  const normalizedInput = input.toLowerCase();
  return Array.from(candidates, (candidate) => ({
    candidate,
    edits: distance(normalizedInput, candidate.toLowerCase()),
  }))
    .filter(({ edits }) => edits <= Math.max(2, normalizedInput.length / 3))
    .sort((a, b) => a.edits - b.edits || (a.candidate < b.candidate ? -1 : 1))
    .slice(0, maxCount)
    .map(({ candidate }) => candidate);
}

/** "Did you mean …?" for the nearest candidate, or else `fallback`, which defaults to the list of candidates. */
export function formatSuggestion(input: string, candidates: readonly string[], fallback?: string): string {
  const [match] = findNearest(input, candidates);
  return match === undefined ? (fallback ?? `Use one of: ${candidates.join(', ')}.`) : `Did you mean ${match}?`;
}
