// SheetJS, whose makers no longer publish to npm: `xlsx` there is an old release with known security faults.
import { type CellObject, read, SSF, utils } from '@e965/xlsx';
import { Refusal } from '../api/http';
import type { Problem } from '../api/types';
import { t } from '../text/language';

const formats = SSF as { is_date(format: string): boolean };
const unixEpochInExcelDays = 25_569;

/** The cells of the first visible sheet, each row at its own number. Refuses a sheet that shows errors such as #N/A. */
export function rowsOfWorkbook(bytes: ArrayBuffer): string[][] {
  const errors: NonNullable<Problem['errors']> = [];
  const rows = Array.from(firstVisibleSheet(bytes), (cells, row) =>
    Array.from(cells ?? [], (cell, column) => {
      if (cell?.t === 'e') {
        const detail = t(`This cell shows the error ${cell.w ?? ''}.`, `此单元格显示错误值 ${cell.w ?? ''}`);
        errors.push({ row: row + 1, column: utils.encode_col(column), detail });
      }
      return typeof cell?.v === 'number' ? textOfNumber(cell.v, cell) : String(cell?.v ?? '');
    }),
  );
  if (errors.length > 0) throw new Refusal({ code: 'invalid_rows', errors });
  // The server takes a row that is longer than the header for one with a stray separator.
  return rows.map((cells) => cells.slice(0, cells.findLastIndex(Boolean) + 1));
}

function firstVisibleSheet(bytes: ArrayBuffer): ((CellObject | undefined)[] | undefined)[] {
  // SheetJS would take anything else for text, and guess at its charset.
  if (new TextDecoder().decode(bytes.slice(0, 2)) !== 'PK') throw new Refusal({ code: 'unreadable_file' });
  const readOnly = (sheet: number) => read(bytes, { sheets: sheet, dense: true, cellNF: true, cellHTML: false });
  const first = readOnly(0);
  const visible = first.Workbook?.Sheets?.findIndex((sheet) => !sheet.Hidden) ?? 0;
  const { Sheets } = visible > 0 ? readOnly(visible) : first;
  return Object.values(Sheets)[0]?.['!data'] ?? [];
}

/** As it is shown (0017, 80%, 8折), unless that hides digits or groups thousands. */
function textOfNumber(value: number, { z: format, w: shown = '' }: CellObject): string {
  // The date formats that are built into Chinese Excel come without a pattern.
  const isDate = format ? formats.is_date(String(format)) : /^\d+\/\d+\/\d+$/.test(shown);
  // The server knows a damaged code by these two notations. Excel keeps 15 digits of a number.
  if (isDate) return new Date((value - unixEpochInExcelDays) * 86_400_000).toJSON();
  if (Math.abs(value) >= 1e15) return value.toExponential(5);
  // Beyond them a fraction has binary noise: 19.899999999999999.
  const stored = String(Number(value.toPrecision(15)));
  const showsEveryDigit = shown.replace(/\D/g, '').includes(stored.replace(/^0\.0*|\./, ''));
  if (!showsEveryDigit || /\d,\d{3}|\dE[+-]\d/.test(shown)) return stored;
  // The Number format shows a barcode as 6901234567892.00.
  return shown.trim().replace(/^(\D*\d+)\.0+(?=\D*$)/, '$1');
}
