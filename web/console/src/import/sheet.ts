// Only the server interprets rows. This gives it their text, with its charset named.
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/universal';
import { Refusal } from '../api/http';
import { charsetOf } from './charset';

export interface Sheet {
  body: Blob;
  /** Only for a text file, where it may have been judged wrongly. */
  charset?: string;
}

const csv = (content: BlobPart, charset: string) => new Blob([content], { type: `text/csv; charset=${charset}` });

export const sheetOfText = (text: string): Sheet => ({ body: csv(text, 'UTF-8') });

// Excel keeps 15 digits. Beyond them a fraction has binary noise (19.899999999999999) and a whole number has lost its
// end, which the server knows by the scientific notation.
function parseNumber(stored: string): string | number {
  const value = Number(stored);
  return Math.abs(value) >= 1e15 ? value.toExponential(5) : Number(value.toPrecision(15));
}

export async function sheetOfFile(file: File, chosenCharset?: string): Promise<Sheet> {
  try {
    const bytes = await file.arrayBuffer();
    if (/\.xls[xm]?$/i.test(file.name)) return sheetOfText(Papa.unparse(await readSheet(bytes, { parseNumber })));
    const charset = chosenCharset ?? charsetOf(new Uint8Array(bytes));
    return { body: csv(bytes, charset), charset };
  } catch (error) {
    throw new Refusal({ code: 'unreadable_file', detail: error instanceof Error ? error.message : undefined });
  }
}
