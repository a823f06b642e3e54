import type { Scalar, Scalars } from './checks.ts';

/** A value, a list of values, or SQL `LIKE` patterns. */
export type MatchDefinition = Scalars | { readonly like: Scalars };

/** How usage becomes money on a target. */
export interface PricingDefinition {
  /** The table of unit prices in `system.billing`. The default is `list_prices`. */
  readonly table?: 'list_prices' | 'account_prices';
  /** The rate card. The first rate that matches applies; usage that matches none has the table's price. */
  readonly rates?: readonly RateDefinition[];
  /** The currency of every amount and limit. It needs `exchange_rates`. */
  readonly report_currency?: string;
  /** Applied by usage date. Usage on a date that none covers is `unpriced_usage`. */
  readonly exchange_rates?: readonly ExchangeRateDefinition[];
}

/** Has one of `unit_price` and `discount`. */
export interface RateDefinition {
  /** The default is all usage. */
  readonly where?: {
    readonly sku?: MatchDefinition;
    readonly product?: Scalars;
    readonly cloud?: Scalars;
    readonly workspace_id?: Scalars;
  };
  /** The price of one unit, in the target's `currency`. */
  readonly unit_price?: string | number;
  /** A percentage off the table's price, such as `23%`. */
  readonly discount?: string | number;
  /** The first usage date, in UTC. */
  readonly from?: string;
  /** The first usage date that is excluded. */
  readonly to?: string;
}

export interface ExchangeRateDefinition {
  /** The first usage date, in UTC. */
  readonly from: string;
  /** The first usage date that is excluded. The default is the next rate's `from`. */
  readonly to?: string;
  /** Units of `report_currency` for one unit of the target's `currency`. */
  readonly rate: string | number;
}

/** How the value of `tag.NAME` is resolved. */
export interface TagDefinition {
  /** The tag keys to read. The first that is set applies. The default is the tag's name. */
  readonly keys?: Scalars;
  /** Each value, with the other spellings that are read as it. */
  readonly aliases?: Readonly<Record<string, Scalars>>;
  /** Values for rows that have none of the keys. The first that matches applies. */
  readonly defaults?: readonly TagDefaultDefinition[];
}

export interface TagDefaultDefinition {
  /** Dimensions of the `usage` source that need no other table, such as `workspace_id`. The default is all rows. */
  readonly where?: Readonly<Record<string, MatchDefinition>>;
  readonly value: Scalar;
}
