import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

for (const file of readdirSync('checks')) parse(readFileSync(`checks/${file}`, 'utf8'));
