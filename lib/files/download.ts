import { rangeResponse } from '@/lib/http/range-response';
import { readFile, type StoredFile } from './index';

/** Answers with a stored file, or the range that is asked for. The caller has checked the actor. */
export async function downloadFile(
  request: Request,
  file: StoredFile & { name: string; contentType: string },
): Promise<Response> {
  return rangeResponse(request, { ...file, read: (start, end) => readFile(file, start, end) });
}
