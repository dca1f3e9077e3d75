import { enquiryLimits, fieldLimits } from '@/lib/enquiries/limits';
import { submitEnquiry } from '@/lib/enquiries/submit';
import { parseBody, readBody } from '@/lib/http/body';
import { errorResponse, jsonResponse } from '@/lib/http/respond';
import { AppError } from '@/lib/errors/app-error';

// The answer takes at most 15 s. The rest is for sending the mail after it.
export const maxDuration = 60;

/** Only a survey request, with its field, may pass the ordinary limit. */
async function readInput(request: Request): Promise<unknown> {
  const body = await readBody(request, fieldLimits.bodyBytes);
  if (body.length > enquiryLimits.bodyBytes && !body.includes('"survey-request"'))
    throw new AppError('too-large', { values: { limitKb: enquiryLimits.bodyBytes / 1024 } });
  return parseBody(body);
}

export async function POST(request: Request): Promise<Response> {
  try {
    const { headers } = request;
    const input = await readInput(request);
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
