import { chardet } from 'jschardet';

const CODE_PAGES: Record<string, string> = { 65001: 'utf-8', 866: 'ibm866', 88591: 'windows-1252' };

/**
 * The library's name for each encoding that it may find, and the decoder's. KOI8-U is left to the
 * operator's choice: as a candidate it wins over Windows-1251 for headings such as "№;Х;У".
 */
const DETECTED: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'windows-1251': 'windows-1251',
  'windows-1252': 'windows-1252',
  ibm866: 'ibm866',
};

/** The standard name for one such as "CP1251", "ANSI 1251" or "UTF8", if it can be decoded. */
export function encodingNamed(name: string): string | null {
  const page = /^(?:ansi|oem|cp|win(?:dows)?)?[ _-]?(\d+)$/i.exec(name.trim())?.[1];
  try {
    return new TextDecoder(page ? (CODE_PAGES[page] ?? `windows-${page}`) : name).encoding;
  } catch {
    return null;
  }
}

/** The encoding that the operator or the format states, or else the one that the library finds. */
export function encodingOf(bytes: Buffer, stated?: string | null): string {
  const detected = (): string | undefined => {
    const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(DETECTED) });
    return DETECTED[String(encoding).toLowerCase()];
  };
  const encoding = (stated && encodingNamed(stated)) || detected() || 'utf-8';
  // "UTF-16" leaves the byte order to the mark.
  return encoding === 'utf-16le' && bytes.toString('hex', 0, 2) === 'feff' ? 'utf-16be' : encoding;
}

export function decoderFor(encoding: string): (bytes: Buffer) => string {
  const decoder = new TextDecoder(encoding);
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, which lacks the curly quotes of DMS.
  return (bytes) => decoder.decode(bytes, { stream: encoding === 'windows-1252' });
}
