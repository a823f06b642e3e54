/**
 * An exact decimal number. Quotients are evaluated unrounded and written to 12 decimal places.
 * @pattern ^-?[0-9]+(\.[0-9]+)?$
 */
export type Decimal = string;
