/** What translated SQL relies on in a DuckDB connection. Its other needs are DuckDB's defaults. */
export const duckdbSettings: readonly string[] = [
  // One operator of the source can become several nested calls.
  'SET max_expression_depth = 4000',
];
