import { checkHealth } from '@/lib/health';
import { errorResponse, jsonResponse } from '@/lib/http/respond';

export const dynamic = 'force-dynamic';

export async function GET(request: Request): Promise<Response> {
  try {
    const health = await checkHealth();
    return jsonResponse(request, health, { status: health.status === 'down' ? 503 : 200 });
  } catch (error) {
    return errorResponse(request, error);
  }
}
