import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PAGE_BITS = 10;
const PAGE_LENGTH = 1 << PAGE_BITS;
const PAGE_BYTES = PAGE_LENGTH * Float64Array.BYTES_PER_ELEMENT;
const MEMORY_BYTES = 32 << 20;

interface Page {
  /** Null while the page is out of memory. It is then at `offset` in the file, or else all `only`. */
  values: Float64Array | null;
  isChanged: boolean;
  only: number;
  offset: number;
}

/** Keeps the pages that were loaded last in memory, and the others in a temporary file. */
class Pager {
  private readonly loaded: Page[] = [];
  private oldest = 0;
  private file?: number;
  private fileBytes = 0;

  constructor(private readonly mostPages: number) {}

  load(page: Page): Float64Array {
    const evicted = this.loaded.length < this.mostPages ? undefined : this.loaded[this.oldest];
    const values = evicted ? this.evict(evicted) : new Float64Array(PAGE_LENGTH);
    if (evicted) {
      this.loaded[this.oldest] = page;
      this.oldest = (this.oldest + 1) % this.mostPages;
    } else this.loaded.push(page);
    if (page.offset < 0) values.fill(page.only);
    else readSync(this.open(), values, 0, PAGE_BYTES, page.offset);
    return (page.values = values);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    // A series that outlives its work then fails, and cannot read another file by the same number.
    this.file = -1;
  }

  private evict(page: Page): Float64Array {
    const values = page.values ?? new Float64Array(PAGE_LENGTH);
    const first = values[0] ?? NaN;
    if (page.isChanged && page.offset < 0 && values.every((value) => Object.is(value, first))) {
      page.only = first;
    } else if (page.isChanged) {
      if (page.offset < 0) page.offset = (this.fileBytes += PAGE_BYTES) - PAGE_BYTES;
      if (writeSync(this.open(), values, 0, PAGE_BYTES, page.offset) < PAGE_BYTES)
        throw new Error('The temporary folder is full');
    }
    [page.values, page.isChanged] = [null, false];
    return values;
  }

  private open(): number {
    if (this.file !== undefined) return this.file;
    const path = join(tmpdir(), `terrasift-${randomUUID()}`);
    this.file = openSync(path, 'wx+', 0o600);
    // With no name, the file goes when it is closed, even if the process is killed.
    unlinkSync(path);
    return this.file;
  }
}

const pagers = new AsyncLocalStorage<Pager>();

/** Runs work whose series together take only so much memory. They cannot be read once it has ended. */
export async function withPaging<Result>(
  work: () => Promise<Result>,
  memoryBytes = MEMORY_BYTES,
): Promise<Result> {
  const pager = new Pager(Math.ceil(memoryBytes / PAGE_BYTES));
  try {
    return await pagers.run(pager, work);
  } finally {
    pager.close();
  }
}

/**
 * A list of numbers, such as one column of a log. A log's checks need some twenty lists of up to ten
 * million, so within `withPaging` they overflow to disk. Reading them in order is then still quick.
 */
export class Series {
  private readonly pages: Page[] = [];
  private readonly pager = pagers.getStore() ?? new Pager(Infinity);

  /** It starts as `length` zeros. */
  constructor(public length = 0) {}

  static of(length: number, valueAt: (index: number) => number): Series {
    const series = new Series();
    for (let index = 0; index < length; index++) series.push(valueAt(index));
    return series;
  }

  /** NaN before the start and past the end. */
  at(index: number): number {
    if (!(index >= 0 && index < this.length)) return NaN;
    const page = this.pages[index >> PAGE_BITS];
    if (!page) return 0;
    return (page.values ?? this.pager.load(page))[index & (PAGE_LENGTH - 1)] ?? NaN;
  }

  set(index: number, value: number): void {
    const page = this.pages[index >> PAGE_BITS] ?? this.addPages(index >> PAGE_BITS);
    (page.values ?? this.pager.load(page))[index & (PAGE_LENGTH - 1)] = value;
    page.isChanged = true;
  }

  push(value: number): void {
    this.set(this.length++, value);
  }

  fill(value: number, start = 0, end = this.length): void {
    for (let index = start; index < end; index++) this.set(index, value);
  }

  map(change: (value: number, index: number) => number): Series {
    return Series.of(this.length, (index) => change(this.at(index), index));
  }

  filter(test: (value: number) => boolean): Series {
    const kept = new Series();
    for (let index = 0; index < this.length; index++) {
      const value = this.at(index);
      if (test(value)) kept.push(value);
    }
    return kept;
  }

  count(test: (value: number, index: number) => boolean): number {
    let count = 0;
    for (let index = 0; index < this.length; index++) if (test(this.at(index), index)) count++;
    return count;
  }

  some(test: (value: number) => boolean): boolean {
    for (let index = 0; index < this.length; index++) if (test(this.at(index))) return true;
    return false;
  }

  every(test: (value: number) => boolean): boolean {
    return !this.some((value) => !test(value));
  }

  private addPages(last: number): Page {
    for (;;) {
      const page: Page = { values: null, isChanged: false, only: 0, offset: -1 };
      if (this.pages.push(page) > last) return page;
    }
  }
}
