import type { Contents } from '@/lib/formats/contents';
import { decoderFor, encodingOf } from '@/lib/formats/encoding';
import { limits } from '@/lib/formats/limits';
import type { Table } from '@/lib/formats/table/row';
import { TextFeed } from './text-feed';
import type { Archive } from './zip';

/** One format. It is known by its content, and readers.ts lists them all. */
export interface Reader {
  recognises(file: InputFile): boolean;
  /** Set where the start of a file shows the format, and the rows are cut from `InputFile.feed`. */
  streams?: true;
  /** Adds the file's features to `context.contents`, or hands its rows to `context.takeTable`. */
  read(file: InputFile, context: ReadContext): Promise<void> | void;
}

/** Where a reader puts what it finds. An import and a track share the readers, and differ in what they make of a table. */
export interface ReadContext {
  contents: Contents;
  takeTable(table: Table): Promise<void>;
  /** Sees a JSON file first, and says whether it has dealt with it. */
  takeJson?(json: unknown): Promise<boolean>;
  /** Sees a GPX or KML file first, and throws to refuse it. */
  inspectXml?(xml: string): Promise<void>;
}

/** Where a file lies in the upload. */
export interface ArchivePlace {
  /** Its path in an archive, and empty for the upload itself. */
  name: string;
  /** How many times it was packed. */
  depth: number;
  /** Unpacks the file of the same name with another extension, if there is one. */
  sibling?(extension: string): Promise<Buffer> | undefined;
}

/** XML may name its encoding. UTF-8 and UTF-16 show in the bytes, and are often named wrongly. */
const XML_ENCODING = /^\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i;

/** DOS and some loggers fill up the end of a file. */
function paddingStart(text: string): number {
  let end = text.length;
  while (end > 0 && '\0\x1a'.includes(text.charAt(end - 1))) end--;
  return end;
}

/** Large enough to make few waits, and small enough to be freed by a quick collection. */
const PIECE_BYTES = 1 << 16;

/** Decodes the rest of a file. What may be padding is held back until more text follows it. */
async function* piecesOf(
  chunks: AsyncIterator<Uint8Array>,
  decoder: TextDecoder,
  heldBack: string,
): AsyncGenerator<string> {
  let padding = heldBack;
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    for (let at = 0; at < next.value.length; at += PIECE_BYTES) {
      const text = decoder.decode(next.value.subarray(at, at + PIECE_BYTES), { stream: true });
      const end = paddingStart(text);
      if (end > 0) yield padding + text.slice(0, end);
      // This much already makes a line too long, if it is not the end.
      if (end > 0 || padding.length <= 2 * limits.length)
        padding = (end > 0 ? '' : padding) + text.slice(end);
    }
  }
  const cutShort = decoder.decode();
  if (cutShort) yield padding + cutShort;
}

interface Decoded {
  text: string;
  encoding: string;
  feed: TextFeed;
}

/** A file as the readers see it. It is decoded only once a reader asks for its text. */
export class InputFile {
  readonly name: string;
  /** What the names of its sheets, layers or entries start with. */
  readonly prefix: string;
  private decoded?: Decoded;

  constructor(
    readonly bytes: Buffer,
    /** Its entries, of which only a zip has any. */
    readonly archive: Archive,
    readonly place: ArchivePlace,
    private readonly chosenEncoding: string | undefined,
    /** Set where `bytes`, and so `text`, are only the start of the file. */
    private readonly rest?: AsyncIterator<Uint8Array>,
  ) {
    this.name = place.name;
    this.prefix = this.name && `${this.name}/`;
  }

  get text(): string {
    return (this.decoded ??= this.decode()).text;
  }

  get encoding(): string {
    return (this.decoded ??= this.decode()).encoding;
  }

  /** All the text, to be read once. */
  get feed(): TextFeed {
    return (this.decoded ??= this.decode()).feed;
  }

  private decode(): Decoded {
    const declared = XML_ENCODING.exec(this.bytes.toString('latin1', 0, 200))?.[1];
    const encoding = encodingOf(this.bytes, this.chosenEncoding ?? declared);
    const { bytes, rest } = this;
    const decoder = new TextDecoder(encoding);
    const padded = rest ? decoder.decode(bytes, { stream: true }) : decoderFor(encoding)(bytes);
    const end = paddingStart(padded);
    const text = padded.slice(padded.startsWith('\ufeff') ? 1 : 0, end);
    const feed = new TextFeed(text, rest && piecesOf(rest, decoder, padded.slice(end)));
    return { text, encoding, feed };
  }
}

/** A reader for a text format that is one table, whose rows are cut from the file's feed. */
export function tableReader(
  recognises: (text: string) => boolean,
  tableOf: (file: InputFile) => Table,
): Reader {
  return {
    recognises: ({ text }) => recognises(text),
    streams: true,
    read: (file, context) => context.takeTable({ ...tableOf(file), feed: file.feed }),
  };
}

/** The start of a file, by which its format is recognised. */
export function startOf(text: string): string {
  return text.slice(0, 20_000);
}
