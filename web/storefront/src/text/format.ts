import { load, save } from '../saved.js';
import { locale } from './language.js';

/** An order outlives its session's listing, which is the only place that gives the digits. */
export function rememberDigits(currency: string, digits: number): void {
  save(`digits.${currency}`, String(digits));
}

function digitsOf(currency: string): number {
  const usual = new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits;
  return Number(load(`digits.${currency}`) ?? usual);
}

// Making a format costs far more than using it.
const moneyFormats: Record<string, Intl.NumberFormat> = {};

export function money(minorUnits: number, currency: string, digits = digitsOf(currency)): string {
  const amount = minorUnits / 10 ** digits;
  const shown = Number.isInteger(amount) ? 0 : digits;
  const format = (moneyFormats[`${locale()} ${currency} ${shown}`] ??= new Intl.NumberFormat(locale(), {
    style: 'currency',
    currency,
    currencyDisplay: currency === 'CNY' ? 'narrowSymbol' : 'symbol',
    minimumFractionDigits: shown,
    maximumFractionDigits: shown,
  }));
  return format.format(amount);
}

export function timeOfDay(time: string): string {
  return new Date(time).toLocaleTimeString(locale(), { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

export function day(time: string): string {
  return new Date(time).toLocaleDateString(locale(), { month: 'short', day: 'numeric' });
}
