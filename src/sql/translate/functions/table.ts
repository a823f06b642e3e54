import { aggregates } from './aggregates.ts';
import { arraySets } from './array-sets.ts';
import { arrays } from './arrays.ts';
import { conditionals } from './conditionals.ts';
import { conversions } from './conversions.ts';
import { dateArithmetic } from './date-arithmetic.ts';
import { dateParts } from './date-parts.ts';
import { formats } from './formats.ts';
import { generators } from './generators.ts';
import { hashes } from './hashes.ts';
import { higherOrder } from './higher-order.ts';
import { instants } from './instants.ts';
import { json } from './json.ts';
import { mapsAndStructs } from './maps.ts';
import { numbers } from './numbers.ts';
import { patterns } from './patterns.ts';
import { rounding } from './rounding.ts';
import type { Entry, Family } from './signature.ts';
import { statistics } from './statistics.ts';
import { strings } from './strings.ts';
import { substrings } from './substrings.ts';
import { windows } from './windows.ts';

export const families: Readonly<Record<string, Family>> = {
  Conditions: conditionals,
  Numbers: numbers,
  Rounding: rounding,
  Strings: strings,
  'Parts of strings': substrings,
  Patterns: patterns,
  Formats: formats,
  'Conversions and hashes': { ...conversions, ...hashes },
  'Parts of dates': dateParts,
  'Date arithmetic': dateArithmetic,
  'Timestamps and time zones': instants,
  Arrays: arrays,
  'Members of arrays': arraySets,
  'Maps and structs': mapsAndStructs,
  Lambdas: higherOrder,
  JSON: json,
  Aggregates: aggregates,
  Statistics: statistics,
  Windows: windows,
  Generators: generators,
};

/** The only functions that a translated query can call. */
export const functionTable: ReadonlyMap<string, Entry> = new Map(
  Object.values(families)
    .flatMap((family) => Object.entries(family))
    .flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)),
);
