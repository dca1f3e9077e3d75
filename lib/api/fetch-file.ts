// This file runs in the browser.
import { checksumOf } from './checksum';
import { ApiError, fetchOk, followJob, isPassing } from './client';

/** A link that brings nothing for this long is taken to be lost. */
const SILENCE_MS = 120_000;
const WAITS_MS = [300, 1000, 3000, 8000];
/** What arrives goes into blobs of this size, which a browser may move to disk. */
const BLOB_BYTES = 4_000_000;

/** What arrived does not match the checksum that came with it. */
export class DamagedDownloadError extends Error {}

/** What the first answer said of the file. */
interface Described {
  name: string;
  type: string;
  sizeBytes: number;
  sha256: string;
}

function nameOf(disposition: string): string {
  const encoded = disposition.match(/filename\*=UTF-8''(.+)$/)?.[1];
  return encoded ? decodeURIComponent(encoded) : (disposition.match(/filename="(.+?)"/)?.[1] ?? '');
}

function describe({ headers }: Response): Described {
  return {
    name: nameOf(headers.get('content-disposition') ?? ''),
    type: headers.get('content-type') ?? '',
    sizeBytes: Number(headers.get('x-file-bytes')),
    // A proxy that compresses an answer may mark its ETag as weak, or add to it.
    sha256: headers.get('etag')?.match(/[\da-f]{64}/)?.[0] ?? '',
  };
}

/**
 * One download. It asks for all that is still to come, and asks again from wherever the answer
 * ended, be that a serverless host's limit or a lost link.
 */
export class FileDownload {
  private file?: Described;
  private blobs: Blob[] = [];
  private arrivedBytes = 0;
  /** Where the rest is, if the file was made for this download. */
  private madeAt?: string;

  constructor(
    private readonly locale: string,
    private readonly address: string,
  ) {}

  /** Gives the file once it matches its checksum. After a failure, the next call carries on. */
  async fetch(onProgress: (share: number) => void): Promise<File> {
    let furthest = this.arrivedBytes;
    for (let failures = 0; !this.file || this.arrivedBytes < this.file.sizeBytes;) {
      const failure = await this.fetchMore(onProgress).catch((error: unknown) => error);
      if (failure && !isPassing(failure)) {
        if (failure instanceof ApiError && failure.status === 404) this.forget();
        throw failure;
      }
      if (this.arrivedBytes > furthest || this.arrivedBytes === this.file?.sizeBytes) {
        [furthest, failures] = [this.arrivedBytes, 0];
        continue;
      }
      const waitMs = WAITS_MS[failures++];
      if (waitMs === undefined) throw failure ?? new ApiError(0);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }

    const { name, type, sha256 } = this.file;
    const whole = new File(this.blobs, name, { type });
    this.forget();
    if ((await checksumOf(whole)) !== sha256) throw new DamagedDownloadError();
    return whole;
  }

  private forget(): void {
    [this.file, this.madeAt, this.blobs, this.arrivedBytes] = [undefined, undefined, [], 0];
  }

  private async fetchMore(onProgress: (share: number) => void): Promise<void> {
    const stop = new AbortController();
    let silence = setTimeout(() => stop.abort(), SILENCE_MS);
    try {
      const response = await fetchOk(this.madeAt ?? this.address, {
        headers: {
          'accept-language': this.locale,
          range: `bytes=${this.arrivedBytes}-`,
          ...(this.file && { 'if-range': `"${this.file.sha256}"` }),
        },
        signal: stop.signal,
      });
      if (response.status === 202) {
        clearTimeout(silence);
        this.madeAt = (await followJob<{ download: string }>(this.locale, response)).download;
        return await this.fetchMore(onProgress);
      }

      // The file has changed since it was begun, or a proxy dropped Range, so all of it comes anew.
      if (response.status !== 206) [this.blobs, this.arrivedBytes] = [[], 0];
      if (this.arrivedBytes === 0) this.file = describe(response);
      this.madeAt = response.headers.get('content-location') ?? this.madeAt;
      await this.take(response, () => {
        clearTimeout(silence);
        silence = setTimeout(() => stop.abort(), SILENCE_MS);
        onProgress(Math.min(1, this.arrivedBytes / (this.file?.sizeBytes || 1)));
      });
    } finally {
      clearTimeout(silence);
    }
  }

  /** Keeps all that arrives of a body, even one that breaks off. */
  private async take({ body }: Response, onPiece: () => void): Promise<void> {
    const reader = body?.getReader();
    let pieces: BlobPart[] = [];
    let keptBytes = this.arrivedBytes;
    for (;;) {
      const piece = (await reader?.read().catch(() => undefined))?.value;
      if (piece) {
        pieces.push(piece);
        this.arrivedBytes += piece.length;
        onPiece();
      }
      if (piece && this.arrivedBytes - keptBytes < BLOB_BYTES) continue;
      this.blobs.push(new Blob(pieces));
      [pieces, keptBytes] = [[], this.arrivedBytes];
      if (!piece) return;
    }
  }
}
