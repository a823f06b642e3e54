import type { Decimal } from './decimal.ts';

/** How a target's `pricing` turns usage into money. */
export interface PriceBasis {
  /** `contract price` if there is a rate card, and else the name of the price table's prices. */
  readonly basis: 'list price' | 'account price' | 'contract price';
  /** The currency of the price table. */
  readonly table_currency: string;
  /** The currency of the amounts. If it differs from `table_currency`, they are converted by usage date. */
  readonly currency: string;
}

export interface PricingEvidence extends PriceBasis {
  /** The spend from which the value is computed, over all groups, in `currency`. Unset for custom SQL and maxima. */
  readonly spend?: Decimal;
  /** The same usage at list price, in `table_currency`. */
  readonly list_price_spend?: Decimal;
}
