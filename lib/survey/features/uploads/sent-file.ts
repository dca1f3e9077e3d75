import type { Actor } from '@/lib/access/actor';
import { putFile, type StoredFile } from '@/lib/files';
import { readSentFile } from './parts';

/** A file that has arrived whole and is in the store, as one part or several. */
export interface SentFile {
  parts: StoredFile[];
  sizeBytes: number;
}

export interface SizeLimit {
  bytes: number;
  refusal: () => Error;
}

const carried = new WeakMap<Request, SentFile>();

/** Makes a request stand for one whose file has been received already, as a job's has. */
export function carrying(request: Request, file: SentFile): Request {
  carried.set(request, file);
  return request;
}

/** The file that a request sends: its body, or the upload that it names. */
export async function receiveFile(
  actor: Actor,
  request: Request,
  uploadId: string | undefined,
  limit: SizeLimit,
): Promise<SentFile> {
  const known = carried.get(request);
  if (known) return known;
  const bytes = await readSentFile(actor, request, uploadId);
  if (bytes.length > limit.bytes) throw limit.refusal();
  return { parts: [await putFile(bytes, { temporary: true })], sizeBytes: bytes.length };
}
