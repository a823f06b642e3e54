// Characters that `JSON.stringify` does not escape and that a terminal or a CI runner interprets.
const UNSAFE_CHARACTERS = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/gi;

const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Indented JSON that is safe to print to a log. */
export const formatJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(UNSAFE_CHARACTERS, escapeCharacter)}\n`;
