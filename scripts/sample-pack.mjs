// Writes the sample handover pack, by default to examples/handover/pack.
import { join } from 'node:path';
import { handover, run } from '../dist/index.js';

const project = join(import.meta.dirname, '../examples/handover');
const [out = join(project, 'pack')] = process.argv.slice(2);

// The run date and the waivers' expiry follow the real clock, and the sample must read the same on any day.
Date.now = () => Date.parse('2026-11-20T09:00:00Z');

const previous = await run({ project, target: 'demo', asOf: '2026-10-20T09:00:00Z' });
await handover({ project, target: 'demo', asOf: '2026-11-20T09:00:00Z', previous, out });
