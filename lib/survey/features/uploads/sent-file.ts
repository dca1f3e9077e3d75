import type { Actor } from '@/lib/access/actor';
import { assertStorable, putFile, readFiles, type StoredFile } from '@/lib/files';
import { logLimits, MAX_BYTES, pastLimit, pastLogLimit } from '@/lib/formats/limits';
import { photoTooLarge } from '@/lib/formats/picture';
import { readBody, streamBody } from '@/lib/http/body';
import { requireParts, requireUpload } from './parts';

/** A file that has arrived whole and is in the store, as one part or several. */
export interface SentFile {
  parts: StoredFile[];
  sizeBytes: number;
}

export interface SizeLimit {
  bytes: number;
  refusal: () => Error;
}

/** For a file that is read whole, as all but logs are. */
export const wholeFileLimit: SizeLimit = {
  bytes: MAX_BYTES,
  refusal: () => pastLimit('megabytes'),
};

export const logLimit: SizeLimit = {
  bytes: logLimits.megabytes * 2 ** 20,
  refusal: () => pastLogLimit('megabytes'),
};

const carried = new WeakMap<Request, SentFile>();

/** Makes a request stand for one whose file has been received already, as a job's has. */
export function carrying(request: Request, file: SentFile): Request {
  carried.set(request, file);
  return request;
}

/**
 * The file that a request sends: its body, or the upload that it names. The upload is kept, so that
 * a preview, the answer to a question and a retry need not send the file again.
 */
export async function receiveFile(
  actor: Actor,
  request: Request,
  uploadId: string | undefined,
  limit: SizeLimit,
): Promise<SentFile> {
  const known = carried.get(request);
  if (known) return known;
  if (uploadId !== undefined) {
    const upload = await requireUpload(actor, uploadId);
    if (upload.sizeBytes > limit.bytes) throw limit.refusal();
    return { parts: await requireParts(upload), sizeBytes: upload.sizeBytes };
  }

  const statedBytes = Number(request.headers.get('content-length')) || 0;
  if (statedBytes > limit.bytes) throw limit.refusal();
  assertStorable(statedBytes);
  const file = await putFile(streamBody(request, limit.bytes, limit.refusal), { temporary: true });
  return { parts: [file], sizeBytes: file.sizeBytes };
}

export async function bytesOf(file: SentFile): Promise<Buffer> {
  const bytes = Buffer.alloc(file.sizeBytes);
  let filled = 0;
  for await (const piece of readFiles(file.parts)) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

/** A photo is not kept as it came, so a body does not go into the store. */
export async function readSentPhoto(
  actor: Actor,
  request: Request,
  uploadId?: string,
): Promise<Buffer> {
  if (uploadId === undefined) return readBody(request, MAX_BYTES, photoTooLarge);
  const limit = { bytes: MAX_BYTES, refusal: photoTooLarge };
  return bytesOf(await receiveFile(actor, request, uploadId, limit));
}
