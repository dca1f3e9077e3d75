import { fileTooLarge, readField, takeFieldAllowance } from '@/lib/enquiries/field';
import { fieldLimits } from '@/lib/enquiries/limits';
import { readBody } from '@/lib/http/body';
import { errorResponse, jsonResponse, requestLocale } from '@/lib/http/respond';

export const maxDuration = 60;

/** Answers with the field in a visitor's file, and stores nothing. */
export async function POST(request: Request): Promise<Response> {
  try {
    takeFieldAllowance(request.headers);
    const bytes = await readBody(request, fieldLimits.fileBytes, fileTooLarge);
    return jsonResponse(request, await readField(bytes, requestLocale(request)));
  } catch (error) {
    return errorResponse(request, error);
  }
}
