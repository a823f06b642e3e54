import { SqlError } from './error.ts';
import { userSqlLimits } from './limits.ts';
import { Tokens } from './parser/tokens.ts';

/** Matches the tokens after SET, concatenated without quotes, if they assign the value that every session has. */
const SESSION_DEFAULT = /^(ansi_mode|spark\.sql\.ansi\.enabled)=true$/i;

/**
 * Replaces leading SET statements that restate the session's configuration with spaces, which preserves all offsets.
 * Throws SqlError for any other leading SET, since dropping it could change the result.
 */
export function removePreamble(sql: string): string {
  const tokens = new Tokens(sql, userSqlLimits);
  let length = 0;
  while (tokens.at('SET')) {
    const first = tokens.next();
    let assignment = '';
    while (!tokens.at(';') && tokens.peek().type !== 'end') assignment += tokens.next().text.replace(/['"`]/g, '');
    if (!SESSION_DEFAULT.test(assignment) || !tokens.accept(';')) {
      const hint = 'Only SET ansi_mode = true; can precede the query.';
      throw new SqlError('not_read_only', 'SET is not a read-only query', first, { hint });
    }
    length = tokens.since(first).end;
  }
  return sql.slice(0, length).replace(/[^\n]/g, ' ') + sql.slice(length);
}
