/** By number. Text is written as ASCII, a `Uint8Array` as bytes, and a plain list as 32-bit numbers. */
export type Tags = Record<number, number[] | string | Uint8Array | Uint16Array | Float64Array>;

function field(value: Tags[number]): { type: number; count: number; bytes: Uint8Array } {
  if (typeof value === 'string') return { ...field(Buffer.from(`${value}\0`)), type: 2 };
  const list = Array.isArray(value) ? Uint32Array.from(value) : value;
  const type = { 1: 7, 2: 3, 4: 4 }[list.BYTES_PER_ELEMENT] ?? 12;
  const bytes = new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
  return { type, count: list.length, bytes };
}

/** A little-endian TIFF of one image, whose strips are already encoded. */
export function tiffOfStrips(tags: Tags, strips: Uint8Array[]): Buffer<ArrayBuffer> {
  let end = 8;
  const offsets = strips.map(({ length }) => (end += length) - length);
  const all: Tags = { ...tags, 273: offsets, 279: strips.map(({ length }) => length) };
  const entries = Object.entries(all);
  const padding = new Uint8Array(end % 2);
  const head = Buffer.from([0x49, 0x49, 42, 0, 0, 0, 0, 0]);
  head.writeUInt32LE(end + padding.length, 4);

  const directory = Buffer.alloc(6 + 12 * entries.length);
  directory.writeUInt16LE(entries.length);
  end += padding.length + directory.length;
  const values = entries.flatMap(([tag, value], index) => {
    const { type, count, bytes } = field(value);
    const at = 2 + 12 * index;
    directory.writeUInt16LE(Number(tag), at);
    directory.writeUInt16LE(type, at + 2);
    directory.writeUInt32LE(count, at + 4);
    if (bytes.length <= 4) {
      directory.set(bytes, at + 8);
      return [];
    }
    directory.writeUInt32LE(end, at + 8);
    end += bytes.length + (bytes.length % 2);
    return [bytes, new Uint8Array(bytes.length % 2)];
  });
  return Buffer.concat([head, ...strips, padding, directory, ...values]);
}
