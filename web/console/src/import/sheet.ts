// Only the server interprets rows. This gives it their text, with its charset named.
import { detect } from 'chardet';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/universal';
import { Refusal } from '../api/http';

export const sheetOfText = (text: string) => new Blob([text], { type: 'text/csv; charset=utf-8' });

// Excel shows 15 digits, and stores binary noise beyond them: 19.9 as 19.899999999999999.
const parseNumber = (stored: string) => (/^-?\d+$/.test(stored) ? stored : Number(Number(stored).toPrecision(15)));

export async function sheetOfFile(file: File): Promise<Blob> {
  try {
    const bytes = await file.arrayBuffer();
    if (/\.xls[xm]?$/i.test(file.name)) return sheetOfText(Papa.unparse(await readSheet(bytes, { parseNumber })));
    const charset = detect(new Uint8Array(bytes));
    return new Blob([bytes], { type: charset ? `text/csv; charset=${charset}` : 'text/csv' });
  } catch (error) {
    throw new Refusal({ code: 'unreadable_file', detail: error instanceof Error ? error.message : undefined });
  }
}
