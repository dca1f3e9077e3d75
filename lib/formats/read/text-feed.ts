import { limits, pastLimit } from '@/lib/formats/limits';

/**
 * A file's text, a piece at a time. Rows are cut from it synchronously, which is several times quicker
 * than awaiting each. Where the text runs out they give a blank row, and their reader calls `fill`.
 */
export class TextFeed {
  /** The text that has arrived and is not yet cut into rows. */
  text: string;
  private isStarved = false;

  constructor(
    start: string,
    private rest?: AsyncIterator<string>,
  ) {
    this.text = start;
  }

  /** Whether `text` runs to the end of the file. */
  get isLast(): boolean {
    return !this.rest;
  }

  /** Drops the text before this place, and asks for more. */
  needMoreFrom(place: number): void {
    this.text = this.text.slice(place);
    this.isStarved = true;
  }

  async fill(): Promise<void> {
    if (!this.isStarved || !this.rest) return;
    const { done, value } = await this.rest.next();
    if (done) this.rest = undefined;
    // Joining makes one flat string, which is quicker to search than a sum of two.
    else this.text = [this.text, value].join('');
    this.isStarved = false;
  }
}

/** Each line with its number from 1, whatever the line ends are. An empty one also stands for a wait. */
export function* linesOf(source: string | TextFeed): Generator<[line: string, number: number]> {
  const feed = typeof source === 'string' ? new TextFeed(source) : source;
  const lineEnd = /\r\n?|\n|$/g;
  for (let number = 1; ; yield ['', number]) {
    const { text, isLast } = feed;
    let at = (lineEnd.lastIndex = 0);
    for (; at < text.length; at = lineEnd.lastIndex || text.length) {
      const end = lineEnd.exec(text)?.index ?? text.length;
      if (end - at > limits.length) throw pastLimit('length');
      // The line, or the second half of its CRLF, may go on in the next piece.
      if (!isLast && end >= text.length - 1) break;
      yield [text.slice(at, end), number++];
    }
    if (isLast) return;
    feed.needMoreFrom(at);
  }
}
