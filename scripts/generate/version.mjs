import { readFileSync } from 'node:fs';
import { writeGenerated } from '../generated.mjs';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

writeGenerated('version', `export const version: string = '${version}';`);
