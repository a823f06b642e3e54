import type { SourceText, Span } from '../model/diagnostic.ts';

const lineStartsByFile = new WeakMap<SourceText, number[]>();

const getLineStarts = (file: SourceText): number[] =>
  lineStartsByFile.getOrInsertComputed(file, () => [
    0,
    ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1),
  ]);

/** Lines and columns count from 1. */
export function getPosition({ file, start }: Span): { line: number; column: number } {
  const starts = getLineStarts(file);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] as number) <= start) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: start - (starts[low] as number) + 1 };
}

/** The span at a path, or at the nearest path above it. */
export function findSpan(spans: Readonly<Record<string, Span>>, path: string): Span | undefined {
  return spans[path] ?? (path === '' ? undefined : findSpan(spans, path.replace(/#$|\/?[^/#]*$/, '')));
}

/**
 * The part of a YAML scalar's `span` that contains `value.slice(start, end)`. Indentation, folding and quoting only add
 * characters or change whitespace, so the other characters of `value` occur in the file in order.
 */
export function narrowSpan(span: Span, value: string, { start, end }: Pick<Span, 'start' | 'end'>): Span {
  const { text } = span.file;
  const header = /^[|>].*/.exec(text.slice(span.start, span.start + 200))?.[0] ?? '';
  let [first, offset] = [-1, span.start + header.length];
  for (let index = 0; index < Math.min(Math.max(end, start + 1), value.length); index++) {
    const character = value.charAt(index);
    if (character.trim() === '') continue;
    const characterOffset = text.indexOf(character, offset);
    if (characterOffset < 0 || characterOffset >= span.end) return span;
    if (first < 0 && index >= start) first = characterOffset;
    offset = characterOffset + 1;
  }
  return { file: span.file, start: first < 0 ? offset : first, end: offset };
}
