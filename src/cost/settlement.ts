import { isEventTable } from '../catalog/tables.ts';
import type { Table } from '../model/formats/table.ts';
import type { Catalog } from '../model/project.ts';
import type { Instant } from '../model/time.ts';
import { getStartOfDay, HOUR } from '../model/time.ts';

const getMaxLag = (tables: readonly Table[], getHours: (table: Table) => number | undefined): number =>
  Math.max(0, ...tables.filter(isEventTable).map((table) => getHours(table) ?? 0)) * HOUR;

/** How long a row of the slowest of `tables` usually takes to arrive, in milliseconds. */
export const getIngestionLag = (tables: readonly Table[]): number => getMaxLag(tables, (table) => table.lag_hours);

/** How long it takes for all rows of `tables` to arrive, in milliseconds. */
export const getSettlementLag = (tables: readonly Table[]): number =>
  getMaxLag(tables, (table) => Math.max(table.settled_after_hours ?? 0, table.lag_hours ?? 0));

/** Rows from before the returned time are settled: they have all arrived by `asOf`. */
export const getSettlementTime = (asOf: Instant, lag: number): Instant => asOf - lag;

/** The midnight that ends the last day whose billing usage is settled. */
export const getSettledUsageEnd = ({ catalog, asOf }: { catalog: Catalog; asOf: Instant }): Instant =>
  getStartOfDay(getSettlementTime(asOf, getSettlementLag([catalog.tables.get('billing.usage') as Table])));
