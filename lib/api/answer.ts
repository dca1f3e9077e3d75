import { jsonResponse } from '@/lib/http/respond';
import type { AnyCall, Endpoint } from './endpoint';

/** Runs an endpoint's handler here and now. */
export async function answerCall(endpoint: Endpoint, call: AnyCall): Promise<Response> {
  const result = await endpoint.handle(call);
  if (result instanceof Response) return result;
  return endpoint.response
    ? jsonResponse(call.request, result, { status: endpoint.status })
    : new Response(null, { status: 204 });
}
