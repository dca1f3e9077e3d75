import { describeSession } from '@/lib/access/session';
import { PASS_HEADER } from '@/lib/access/sign-in-terms';
import { errorResponse, jsonResponse } from '@/lib/http/respond';

/** Who is signed in. The field app's page holds nobody's data, so it asks here. */
export async function GET(request: Request): Promise<Response> {
  try {
    const session = await describeSession(request.headers);
    const response = jsonResponse(request, { session: session?.facts ?? null });
    if (session) response.headers.set(PASS_HEADER, session.pass);
    return response;
  } catch (error) {
    return errorResponse(request, error);
  }
}
