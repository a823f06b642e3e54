import { distance } from 'fastest-levenshtein';

/** Words that do not change which team a value names. */
const FILLER_WORDS = new Set(['team', 'squad', 'dept', 'department']);
/** `non-prod` is not a spelling of `prod`. */
const NEGATING_WORDS = new Set(['non', 'no', 'not', 'pre']);
/** Among shorter words, one edit often gives another word. */
const MIN_TYPO_LENGTH = 6;

const splitWords = (text: string): string[] => text.match(/\p{L}[\p{L}\p{M}]*|\p{N}+/gu) ?? [];

/** Equal for texts that differ only in punctuation. Numbers stay separate, so `1.12` is not `11.2`. */
export const removePunctuation = (text: string): string =>
  text.replace(/(?<=\p{N})[^\p{L}\p{N}]+(?=\p{N})|([\s_./-]+)/gu, (_, separator) => (separator ? '' : '.'));

const sortLetters = (word: string) => [...word].sort().join('');

/** One inserted, deleted or replaced letter, or two swapped letters. */
function isTypo(a: string, b: string): boolean {
  if (Math.max(a.length, b.length) < MIN_TYPO_LENGTH || /\p{N}/u.test(a + b)) return false;
  const edits = distance(a, b);
  return edits === 1 || (edits === 2 && sortLetters(a) === sortLetters(b));
}

interface Spelling {
  readonly value: string;
  readonly compact: string;
  readonly words: readonly string[];
}

function createSpelling(value: string): Spelling {
  const words = splitWords(value).filter((word) => !FILLER_WORDS.has(word));
  return { value, compact: removePunctuation(value), words };
}

function isSameValue(a: Spelling, b: Spelling): boolean {
  if (a.compact === b.compact) return true;
  if (a.words.length === 0 || a.words.length !== b.words.length || /[^\p{L}\p{M}\p{N}\s_./-]/u.test(a.value + b.value))
    return false;
  const differingPairs = a.words.flatMap((word, index) =>
    word === b.words[index] ? [] : [[word, b.words[index] ?? ''] as const],
  );
  const [pair] = differingPairs;
  return !pair || (differingPairs.length === 1 && isTypo(...pair));
}

/** True if `longer` is `shorter` with one more word, as `growth-eng` is `growth`. */
function extendsValue(longer: Spelling, shorter: Spelling): boolean {
  if (longer.words.length !== shorter.words.length + 1 || !/\p{L}{2}/u.test(shorter.words.join(' '))) return false;
  const [extraWord, ...others] = longer.words.filter((word) => !shorter.words.includes(word));
  return (
    extraWord !== undefined && others.length === 0 && /^\p{L}{2}/u.test(extraWord) && !NEGATING_WORDS.has(extraWord)
  );
}

/**
 * Groups normalised tag values that look like one value, under the one to keep. `values` must be in order of
 * preference. A value that resembles no other is omitted.
 */
export function groupSpellings(values: readonly string[]): Map<string, string[]> {
  const groups = new Map<Spelling, string[]>();
  for (const spelling of values.map(createSpelling)) {
    const preferred = groups.keys().find((candidate) => isSameValue(candidate, spelling));
    if (preferred) groups.get(preferred)?.push(spelling.value);
    else groups.set(spelling, []);
  }
  // Longest first, so that a merged group is never the target of a later merge.
  for (const spelling of [...groups.keys()].sort((a, b) => b.words.length - a.words.length)) {
    const [base, otherBase] = groups.keys().filter((candidate) => extendsValue(spelling, candidate));
    if (!base || otherBase) continue;
    groups.get(base)?.push(spelling.value, ...(groups.get(spelling) ?? []));
    groups.delete(spelling);
  }
  return new Map([...groups].flatMap(([{ value }, aliases]) => (aliases.length > 0 ? [[value, aliases]] : [])));
}
