// Control characters, the marks that reorder text, and the code points that XML forbids.
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202f-\u2065\u206a-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const CONTROL_PICTURES = 0x2400;

function toReplacementCharacter(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
}

/**
 * Keeps tabs and line breaks. Other control characters become visible symbols, so that distinct values stay distinct.
 */
export const sanitizeText = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, toReplacementCharacter);

export const sanitizeLine = (text: string): string => sanitizeText(text).replace(/[\t\n]/g, ' ');

/**
 * CI runners execute commands that they find in a log: GitHub `::name::` at the start of a line and `##[name]`
 * anywhere, Azure `##vso[name]` anywhere. Apply this last, since wrapping can move text to the start of a line.
 */
export const escapeCiCommands = (text: string): string =>
  text.replace(/^([^\S\n]*):(?=:[a-z].*::)/gim, '$1: ').replace(/##(?=(?:vso)?\[)/gi, '## ');
