import { disposition, rangeResponse } from '@/lib/http/range-response';
import { settings } from '@/lib/settings';
import { readFile, signedAddress, type StoredFile } from './index';

/**
 * Answers with a stored file, or the range that is asked for. The caller has checked the actor.
 * A serverless host limits an answer's size and time, so there the store sends a whole file itself.
 */
export async function downloadFile(
  request: Request,
  file: StoredFile & { name: string; contentType: string },
): Promise<Response> {
  const wantsWhole = request.method === 'GET' && !request.headers.has('range');
  const as = { disposition: disposition(file.name), contentType: file.contentType };
  const location = wantsWhole && settings().serverless ? await signedAddress(file, as) : null;
  if (location)
    return new Response(null, { status: 302, headers: { location, 'cache-control': 'no-store' } });
  return rangeResponse(request, { ...file, read: (start, end) => readFile(file, start, end) });
}
