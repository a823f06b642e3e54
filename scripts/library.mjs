import { parse } from 'yaml';
import { readAll } from './generated.mjs';

/** The built-in checks, each scalar as the text that was typed, as in a user's file. */
export const readLibrary = () =>
  readAll('checks/**/*.yml')
    .filter(([path]) => !path.endsWith('.test.yml'))
    .flatMap(([, text]) => parse(text, { schema: 'failsafe', customTags: ['null'], merge: true }).checks);
