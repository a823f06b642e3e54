#!/usr/bin/env node
import { createRequire } from 'node:module';

const requireModule = createRequire(import.meta.url);
// Importing node:fs would also load its streams and promises, which `require` leaves until they are used.
const { existsSync, readFileSync }: typeof import('node:fs') = requireModule('node:fs');
const { Script }: typeof import('node:vm') = requireModule('node:vm');

// Runs main.ts as the build bundled it. Under the Node that built it, V8 takes the build's bytecode and parses nothing.
const filename = `${import.meta.dirname}/program/main.js`;
const bytecode = `${import.meta.dirname}/program/${process.version}-${process.platform}-${process.arch}.bin`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const program = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });

program.runInThisContext()(requireModule, filename);
