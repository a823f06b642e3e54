import type { FilesTarget } from './project.ts';
import type { Instant } from './time.ts';

/** Numbers and times are written as text, so that no digit is lost on the way. */
export type GivenValue = string | boolean | null | readonly GivenValue[] | GivenRow;

export interface GivenRow {
  readonly [column: string]: GivenValue;
}

/** Exports of system tables. */
export interface FileData extends Pick<FilesTarget, 'path' | 'dateOrder'> {
  readonly kind: 'files';
}

/** The rows of a unit test. A column that they lack is NULL, and every other table of the catalog is empty. */
export interface GivenData {
  readonly kind: 'rows';
  /** By name in the catalog, such as `billing.usage`. */
  readonly tables: Readonly<Record<string, readonly GivenRow[]>>;
  /** Tables that do not exist. */
  readonly missing?: readonly string[];
}

/** A synthetic dataset. A column that it lacks is NULL, and every other table of the catalog is empty. */
export interface GeneratedData {
  readonly kind: 'generated';
  /** What `getvariable('as_of')` gives. */
  readonly asOf: Instant;
  /** A DuckDB query for each table, and for each `demo_` relation that other queries read by name. */
  readonly relations: Readonly<Record<string, string>>;
}

/** What the local engine can be loaded with. */
export type LocalData = FileData | GivenData | GeneratedData;
