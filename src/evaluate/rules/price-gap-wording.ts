import { findExchangeRate } from '../../cost/rates.ts';
import { formatIsoDate } from '../../model/time.ts';
import { getLookbackStart } from '../../model/windows.ts';
import type { EvaluationContext } from '../context.ts';

/** The first day that the measurement reads and no exchange rate covers. */
function findUnconvertedDay({ planned: { pricing, time } }: EvaluationContext): string | undefined {
  if (!pricing?.conversion || !time) return undefined;
  const from = Math.min(getLookbackStart(time), time.earlier?.from ?? Infinity, time.forecast?.basis.from ?? Infinity);
  const instant = [from, ...pricing.conversion.rates.map(({ to }) => to)].find(
    (candidate) => candidate >= from && candidate < time.current.to && !findExchangeRate(pricing, candidate),
  );
  return instant === undefined ? undefined : formatIsoDate(instant);
}

/** How the messages about price gaps name the price table, and the causes that are particular to the target. */
export function describePriceGaps(context: EvaluationContext) {
  const { pricing } = context.planned;
  const { currency } = context.runContext.target;
  const table = pricing?.table ?? 'list_prices';
  const unconvertedDay = findUnconvertedDay(context);
  const causes = [
    unconvertedDay && ` No item of pricing.exchange_rates covers ${unconvertedDay}: add one.`,
    table === 'account_prices' &&
      ' billing.account_prices can be empty or partial: give such a SKU a unit_price under pricing.rates.',
    currency !== 'USD' &&
      ` If the account lists its prices only in USD, remove the target's currency, and set pricing.report_currency: ${currency} with exchange_rates.`,
  ];
  const price = `${currency} ${table === 'list_prices' ? 'list' : 'account'} price`;
  return {
    price,
    missing: unconvertedDay ? `${price} or no ${pricing?.conversion?.currency} exchange rate` : price,
    causes: causes.filter(Boolean).join(''),
  };
}
