import { enquiryLimits } from '@/lib/enquiries/limits';
import { submitEnquiry } from '@/lib/enquiries/submit';
import { readJson } from '@/lib/http/body';
import { errorResponse, jsonResponse } from '@/lib/http/respond';
import { AppError } from '@/lib/errors/app-error';

// The answer takes at most 15 s. The rest is for sending the mail after it.
export const maxDuration = 60;

export async function POST(request: Request): Promise<Response> {
  try {
    const { headers } = request;
    const input = await readJson(request, enquiryLimits.bodyBytes);
    const idempotencyKey = headers.get('idempotency-key');
    return jsonResponse(request, await submitEnquiry(input, { headers, idempotencyKey }));
  } catch (error) {
    return errorResponse(request, error);
  }
}

function refuse(request: Request): Response {
  return errorResponse(request, new AppError('method-not-allowed', { headers: { allow: 'POST' } }));
}

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as PUT };
