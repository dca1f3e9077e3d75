import type { Contents } from '@/lib/formats/contents';
import { decoderFor, encodingOf } from '@/lib/formats/encoding';
import { limits, pastLimit } from '@/lib/formats/limits';
import type { Table } from '@/lib/formats/table/row';
import type { Archive } from './zip';

/** One format. It is known by its content, and readers.ts lists them all. */
export interface Reader {
  recognises(file: InputFile): boolean;
  /** Adds the file's features to `context.contents`, or hands its rows to `context.takeTable`. */
  read(file: InputFile, context: ReadContext): Promise<void>;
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
function withoutPadding(text: string): string {
  let end = text.length;
  while (end > 0 && '\0\x1a'.includes(text.charAt(end - 1))) end--;
  return text.slice(text.startsWith('\ufeff') ? 1 : 0, end);
}

/** A file as the readers see it. It is decoded only once a reader asks for its text. */
export class InputFile {
  readonly name: string;
  /** What the names of its sheets, layers or entries start with. */
  readonly prefix: string;
  private decoded?: { text: string; encoding: string };

  constructor(
    readonly bytes: Buffer,
    /** Its entries, of which only a zip has any. */
    readonly archive: Archive,
    readonly place: ArchivePlace,
    private readonly chosenEncoding: string | undefined,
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

  private decode(): { text: string; encoding: string } {
    const declared = XML_ENCODING.exec(this.bytes.toString('latin1', 0, 200))?.[1];
    const encoding = encodingOf(this.bytes, this.chosenEncoding ?? declared);
    return { text: withoutPadding(decoderFor(encoding)(this.bytes)), encoding };
  }
}

/** A reader for a text format that is one table. */
export function tableReader(
  recognises: (text: string) => boolean,
  tableOf: (file: InputFile) => Table,
): Reader {
  return {
    recognises: ({ text }) => recognises(text),
    read: (file, context) => context.takeTable(tableOf(file)),
  };
}

/** The start of a file, by which its format is recognised. */
export function startOf(text: string): string {
  return text.slice(0, 20_000);
}

/** Each line with its number from 1, whatever the line ends are. */
export function* linesOf(text: string): Generator<[line: string, number: number]> {
  const lineEnd = /\r\n?|\n|$/g;
  for (let [at, number] = [0, 1]; at < text.length; at = lineEnd.lastIndex || text.length) {
    const end = lineEnd.exec(text)?.index ?? text.length;
    if (end - at > limits.length) throw pastLimit('length');
    yield [text.slice(at, end), number++];
  }
}
