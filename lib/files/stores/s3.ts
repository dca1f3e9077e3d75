import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsV4Signer } from 'aws4fetch';
import { errorFields } from '@/lib/log';
import { inPieces, PIECE_BYTES, storeFailure, type Content, type Store } from './store';

/** One request carries at most this. S3 takes 10,000 parts, so a file may have 80 GB. */
const PART_BYTES = 8 * 1024 * 1024;
const ATTEMPTS = 3;
/** A request is given up after this long, and a second more for each 100 kB that it carries. */
const WAIT_MS = 5000;
const SIGNED_SECONDS = 60;

interface Call {
  query?: Record<string, string>;
  body?: Uint8Array;
  range?: [start: number, end: number];
  /** Statuses that are answers, not failures. */
  allowed?: number[];
}

interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

function textsOf(tag: string, { body }: Answer): string[] {
  const found = body.toString().matchAll(new RegExp(`<${tag}>([^<]*)</${tag}>`, 'g'));
  return [...found].map(([, text = '']) => text);
}

/** A bucket of any S3-compatible store. Its URL is the only source of credentials and region. */
export class S3Store implements Store {
  readonly name = 's3';
  private readonly bucket: string;
  private readonly prefix: string;
  private readonly account: { accessKeyId: string; secretAccessKey: string; region: string };

  constructor(address: string) {
    const url = new URL(address);
    const [bucket, ...folders] = url.pathname.split('/').filter(Boolean);
    this.bucket = `${url.origin}/${bucket}`;
    this.prefix = folders.map((folder) => `${folder}/`).join('');
    this.account = {
      accessKeyId: decodeURIComponent(url.username),
      secretAccessKey: decodeURIComponent(url.password),
      region: url.searchParams.get('region') ?? 'us-east-1',
    };
  }

  /** With no key, the bucket's own. */
  private address(key: string | null, query: Call['query']): string {
    const search = query ? `?${new URLSearchParams(query)}` : '';
    return `${this.bucket}${key === null ? '' : `/${this.prefix}${key}`}${search}`;
  }

  private async send(method: string, key: string | null, call: Call): Promise<Answer> {
    const { body, range } = call;
    const { url, headers } = await new AwsV4Signer({
      ...this.account,
      service: 's3',
      method,
      url: this.address(key, call.query),
      headers: {
        // The store checks what arrives against this.
        'x-amz-content-sha256': createHash('sha256')
          .update(body ?? '')
          .digest('hex'),
        ...(range && { range: `bytes=${range[0]}-${range[1] - 1}` }),
      },
    }).sign();
    // Joining the parts of a large file may take as long as sending one.
    const bytes = range
      ? range[1] - range[0]
      : method === 'POST' && body
        ? PART_BYTES
        : body?.length;
    const response = await fetch(url, {
      method,
      headers,
      body: body as Uint8Array<ArrayBuffer> | undefined,
      cache: 'no-store',
      redirect: 'manual',
      signal: AbortSignal.timeout(WAIT_MS + Math.ceil((bytes ?? 0) / 100)),
    });
    const received = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: response.headers, body: received };
  }

  private async call(method: string, key: string | null, call: Call = {}): Promise<Answer> {
    let fields = {};
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (attempt > 0) await sleep(Math.random() * 100 * 2 ** attempt);
      const answer = await this.send(method, key, call).catch((error: unknown) => {
        fields = errorFields(error);
      });
      if (!answer) continue;
      const { status } = answer;
      // A multipart upload can fail to complete after its status has been sent.
      const isDone = status < 300 && !(method === 'POST' && answer.body.includes('<Error>'));
      if (isDone || call.allowed?.includes(status)) return answer;
      fields = { status, code: textsOf('Code', answer)[0] };
      if (status >= 300 && status < 500 && status !== 408 && status !== 429)
        throw storeFailure('files-refused', { store: 's3', ...fields });
    }
    throw storeFailure('files-down', { store: 's3', ...fields });
  }

  async write(key: string, content: Content): Promise<void> {
    let uploadId: string | undefined;
    const parts: string[] = [];
    for await (const body of inPieces(content, PART_BYTES)) {
      if (!uploadId && body.length < PART_BYTES)
        return void (await this.call('PUT', key, { body }));
      if (body.length === 0) continue;
      uploadId ??= textsOf(
        'UploadId',
        await this.call('POST', key, { query: { uploads: '' } }),
      ).join();
      const partNumber = String(parts.length + 1);
      const { headers } = await this.call('PUT', key, { query: { partNumber, uploadId }, body });
      parts.push(
        `<Part><PartNumber>${partNumber}</PartNumber><ETag>${headers.get('etag')}</ETag></Part>`,
      );
    }
    await this.call('POST', key, {
      query: { uploadId: String(uploadId) },
      body: Buffer.from(`<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`),
    });
  }

  /** A part at a time, so that a slow reader holds no connection, and a failed request is repeated. */
  async *read(key: string, start: number, end: number): AsyncGenerator<Uint8Array> {
    for (let at = start; at < end; at += PART_BYTES) {
      const range: Call['range'] = [at, Math.min(end, at + PART_BYTES)];
      const { status, body } = await this.call('GET', key, { range, allowed: [404, 416] });
      if (status > 300 || body.length !== range[1] - at)
        throw storeFailure('file-lost', { store: 's3', key, status });
      for (let from = 0; from < body.length; from += PIECE_BYTES)
        yield body.subarray(from, from + PIECE_BYTES);
    }
  }

  async readText(key: string): Promise<string | null> {
    const { status, body } = await this.call('GET', key, { allowed: [404] });
    return status === 404 ? null : body.toString();
  }

  async size(key: string): Promise<number | null> {
    const { status, headers } = await this.call('HEAD', key, { allowed: [404] });
    return status === 404 ? null : Number(headers.get('content-length'));
  }

  async remove(key: string): Promise<void> {
    const query = { uploads: '', prefix: decodeURIComponent(this.prefix) + key };
    // Not every store lists unfinished uploads, or lets every account do so.
    const unfinished = await this.call('GET', null, { query, allowed: [403, 404, 501] });
    for (const uploadId of textsOf('UploadId', unfinished))
      await this.call('DELETE', key, { query: { uploadId }, allowed: [404] });
    await this.call('DELETE', key, { allowed: [404] });
  }

  async signedAddress(key: string, disposition: string, contentType: string): Promise<string> {
    const { url } = await new AwsV4Signer({
      ...this.account,
      service: 's3',
      signQuery: true,
      url: this.address(key, {
        'X-Amz-Expires': String(SIGNED_SECONDS),
        'response-content-disposition': disposition,
        'response-content-type': contentType,
        'response-cache-control': 'no-store',
      }),
    }).sign();
    // Not every store reads a plus sign as a space.
    url.search = url.search.replaceAll('+', '%20');
    return url.href;
  }
}
