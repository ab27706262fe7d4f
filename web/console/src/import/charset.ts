export const charsets = ['UTF-8', 'GB18030', 'UTF-16', 'Big5', 'Shift_JIS', 'Windows-1252'];

function decodes(bytes: Uint8Array, charset: string): boolean {
  try {
    new TextDecoder(charset, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Decides by validity. Letter statistics take a sheet that is mostly SKUs and prices for Western text. */
export function charsetOf(bytes: Uint8Array): string {
  if (['255,254', '254,255'].includes(bytes.subarray(0, 2).join())) return 'UTF-16';
  if (decodes(bytes, 'UTF-8')) return 'UTF-8';
  // "Crème" and "Größe" are valid GB18030 too, but Chinese has its high bytes in pairs, and not inside Latin words.
  const letters = Array.from(bytes, (byte) => (byte > 127 ? '^' : byte > 64 ? 'a' : ' ')).join('');
  const paired = /(?<!a)\^\^|\^\^(?!a)/.test(letters);
  return paired && decodes(bytes, 'GB18030') ? 'GB18030' : 'Windows-1252';
}
