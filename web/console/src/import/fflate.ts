// Stands in for fflate, by an alias in vite.config.ts. Its own unzip gives a large workbook to a worker made
// from a blob, which the page's security policy forbids, and then never answers.
import { type UnzipCallback, unzipSync } from 'fflate/browser';

export * from 'fflate/browser';

export function unzip(bytes: Uint8Array, done: UnzipCallback): void {
  done(null, unzipSync(bytes));
}
