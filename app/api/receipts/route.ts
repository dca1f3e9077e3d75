import { readJson } from '@/lib/http/body';
import { errorResponse, jsonResponse } from '@/lib/http/respond';
import { hasReceived } from '@/lib/survey/features/digs/findings/read';

const LIMIT_BYTES = 64 * 1024;

/** Whether the server has this very finding. It stores nothing, and needs no sign-in. */
export async function POST(request: Request): Promise<Response> {
  try {
    return jsonResponse(request, await hasReceived(await readJson(request, LIMIT_BYTES)));
  } catch (error) {
    return errorResponse(request, error);
  }
}
