const escapes: Readonly<Record<string, string>> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  // These keep their backslash, for LIKE.
  '%': '\\%',
  _: '\\_',
};

/** The value of a string token, without its quotes and escapes. */
export function decodeString(text: string): string {
  if (/^r/i.test(text)) return text.slice(2, -1);
  return text
    .slice(1, -1)
    .replace(
      /\\(?:u([\da-fA-F]{4})|U00([01][\da-fA-F]{5})|([01][0-7]{2})|(.))|''|""/gs,
      (match, short, long, octal, plain) => {
        if (plain) return escapes[plain] ?? plain;
        if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
        if (short ?? long) return String.fromCodePoint(Math.min(Number.parseInt(short ?? long, 16), 0x10ffff));
        return match[0] === text[0] ? match.slice(1) : match;
      },
    );
}
