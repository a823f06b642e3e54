export interface ResultColumn {
  readonly name: string;
  /** `json` is an array, a map or a struct. */
  readonly kind: 'string' | 'number' | 'boolean' | 'date' | 'timestamp' | 'json';
}

/**
 * Every value is exact text, the same from either engine: numbers with all their digits, `true` and `false`,
 * `2027-01-02`, `2027-01-02T15:04:05Z` (with a fraction where there is one), and JSON for nested values.
 */
export interface Rows {
  readonly columns: readonly ResultColumn[];
  readonly rows: readonly (readonly (string | null)[])[];
}

export interface Engine {
  /** Runs one Databricks SQL query. Rejects with an `EngineError`, or with the signal's reason once it is aborted. */
  run(sql: string, signal: AbortSignal): Promise<Rows>;
  close(): Promise<void>;
}

export type EngineErrorCode =
  | 'missing_table'
  | 'permission'
  | 'missing_column'
  | 'too_much_data'
  | 'timeout'
  /** No statement can run, because of the host, the credentials or the warehouse. */
  | 'connection'
  /** A file of the target cannot be read as its table. */
  | 'bad_data'
  /** The local engine cannot guarantee Spark's result. */
  | 'unsupported'
  | 'statement';

export class EngineError extends Error {
  readonly fault: EngineErrorCode;
  /** The table or column that caused the error, if known. `table` is a catalog name, such as `billing.usage`. */
  readonly about: { readonly table?: string; readonly column?: string };

  constructor(
    code: EngineErrorCode,
    message: string,
    about: { readonly table?: string; readonly column?: string } = {},
  ) {
    super(message);
    this.fault = code;
    this.about = about;
  }
}

/** A message from an engine that is not part of a result. */
export type EngineNotice =
  | { readonly kind: 'waiting'; readonly message: string }
  /** Added to the evidence of every check that reads `table`. If `incomplete` is true, none of them can pass. */
  | { readonly kind: 'table'; readonly table: string; readonly message: string; readonly incomplete: boolean };
