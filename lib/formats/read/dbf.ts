import { parseDecimal } from '@/lib/geo/angle';
import { decoderFor, encodingOf, encodingNamed } from '@/lib/formats/encoding';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { compacted, uniqueNames, type Values } from '@/lib/formats/storable';

interface AttributeTable {
  encoding: string;
  count: number;
  /** `null` for a record that was deleted, but not yet packed out of the file. */
  record(index: number): Values | null;
}

const SAMPLE_BYTES = 200_000;
const [HEADER_END, DELETED] = [0x0d, 0x2a];
// The default mark of most writers claims Latin-1 whatever the text is, so only these are believed.
const LANGUAGE_DRIVERS: Record<number, string> = {
  0x26: 'ibm866',
  0x65: 'ibm866',
  0xc8: 'windows-1250',
  0xc9: 'windows-1251',
};

function valueOf(type: string, bytes: Buffer, decode: (bytes: Buffer) => string): unknown {
  if (type === 'I' && bytes.length === 4) return bytes.readInt32LE();
  const text = decode(bytes).replaceAll('\0', ' ').trim();
  if (type === 'N' || type === 'F') {
    if (/^\**$/.test(text)) return undefined;
    return /^\d{16,}$/.test(text) ? text : (parseDecimal(text) ?? text);
  }
  if (type === 'D')
    return /^0*$/.test(text) ? undefined : text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  if (type === 'L') return /^[ytnf]$/i.test(text) ? /[yt]/i.test(text) : undefined;
  return text || undefined;
}

/** A Shapefile's dBASE table. */
export function openDbf(
  dbf: Buffer,
  statedEncoding: string | undefined,
  budget: Budget,
): AttributeTable {
  const [count, start, width] = [dbf.readUInt32LE(4), dbf.readUInt16LE(8), dbf.readUInt16LE(10)];
  const fields: { name: Buffer; type: string; from: number; to: number }[] = [];
  for (let at = 32, from = 1; at + 32 <= start && dbf[at] !== HEADER_END; at += 32) {
    const name = dbf.subarray(at, at + 11);
    const to = from + dbf.readUInt8(at + 16);
    fields.push({
      name: name.subarray(0, (name.indexOf(0) + 12) % 12),
      type: dbf.toString('latin1', at + 11, at + 12),
      from,
      to,
    });
    from = to;
  }
  if (start + count * width > dbf.length || (fields.at(-1)?.to ?? 1) > width)
    throw unreadable('damaged');

  const stated = encodingNamed(statedEncoding ?? '') ?? LANGUAGE_DRIVERS[dbf.readUInt8(29)];
  // The header and the padding of values are binary, and only the text tells the encoding.
  const text = Buffer.concat([
    ...fields.map(({ name }) => name),
    dbf.subarray(start, start + SAMPLE_BYTES),
  ]);
  const encoding = encodingOf(Buffer.from(text.filter((byte) => byte >= 0x20)), stated);
  const decode = decoderFor(encoding);
  const names = uniqueNames(fields.map(({ name }) => decode(name).trim()));

  return {
    encoding,
    count,
    record(index) {
      const row = dbf.subarray(start + index * width);
      if (row[0] === DELETED) return null;
      budget.spend('values', fields.length);
      const values: Values = {};
      fields.forEach(({ type, from, to }, field) => {
        const value = valueOf(type, row.subarray(from, to), decode);
        if (value !== undefined) values[names[field] ?? ''] = value;
      });
      return compacted(values, fields.length);
    },
  };
}
