import type { PackInput } from './input.ts';

/** Set if no retained usage has one of the `--tags` keys, which makes all spend count as untagged. */
export const findUnknownTagMessage = ({ untagged: { total, issue } }: PackInput['cost']): string | undefined =>
  total !== null && issue?.reason === 'no_matching_rows' ? issue.message : undefined;
