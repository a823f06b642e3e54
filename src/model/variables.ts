export const isVariableName = (name: string): boolean => /^[\p{L}_][\p{L}\d_-]*$/u.test(name);

/** Escapes `text` so that a check file does not read it as a variable. */
export const escapeVariable = (text: string): string =>
  text.startsWith('$') && isVariableName(text.replace(/^\$+/, '')) ? `$${text}` : text;
