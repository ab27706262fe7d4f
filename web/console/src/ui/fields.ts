import { Refusal } from '../api/http';
import type { Activity } from '../api/types';
import { label } from '../text/labels';
import { t } from '../text/language';
import { majorUnits, minorUnits } from '../text/money';
import { instantOf, timeForInput } from '../text/time';

export interface Field {
  name: string;
  kind?: 'number' | 'money' | 'time';
  required?: boolean;
  hint?: string;
  /** The field that this is an alternative to, which typing here clears. */
  replaces?: string;
  options?: { value: string; label: string }[];
}

export type Texts = Record<string, string>;
export type Units = Pick<Activity, 'currency_digits'> & Partial<Pick<Activity, 'time_zone'>>;

export function textsOf(fields: Field[], object: object, units: Units): Texts {
  const textOf = ({ name, kind }: Field) => {
    const value = (object as Record<string, string | number | null>)[name] ?? '';
    if (value === '') return '';
    if (kind === 'money') return majorUnits(Number(value), units.currency_digits);
    return kind === 'time' ? timeForInput(String(value), units.time_zone) : String(value);
  };
  return Object.fromEntries(fields.map((field) => [field.name, textOf(field)]));
}

/** Throws a refusal if a field and its alternative are both blank. */
export function checkAlternatives(fields: Field[], texts: Texts): void {
  for (const { name, replaces } of fields) {
    if (!replaces || texts[name]?.trim() || texts[replaces]?.trim()) continue;
    const detail = t(`Fill in this or ${label(replaces)}.`, `请填写此项或${label(replaces)}。`);
    throw new Refusal({ code: 'invalid_request', field: name, detail });
  }
}

/** A blank is null. Throws a refusal that names the field, as the server would. */
export function valueOf(
  { name, kind }: Field,
  text: string,
  { currency_digits: digits, time_zone }: Units,
): string | number | null {
  const refuse = (detail: string): never => {
    throw new Refusal({ code: 'invalid_request', field: name, detail });
  };
  if (text === '') return null;
  switch (kind) {
    case 'money':
      return (
        minorUnits(text, digits) ??
        refuse(t(`Enter an amount with at most ${digits} decimals.`, `请输入金额，最多 ${digits} 位小数。`))
      );
    case 'number':
      return /^-?\d*\.?\d+$/.test(text) ? Number(text) : refuse(t('Enter a number.', '请输入数字。'));
    case 'time':
      return (
        instantOf(text, time_zone) ??
        refuse(t('The clocks skip this time in this zone.', '该时区因夏令时跳过了这一时刻。'))
      );
    default:
      return text;
  }
}
