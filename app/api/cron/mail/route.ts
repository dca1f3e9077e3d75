import { forgetExpired } from '@/lib/access/housekeeping';
import { requireCronSecret } from '@/lib/access/secret';
import { databaseDown, hasDatabase } from '@/lib/db';
import { removeUnusedFiles } from '@/lib/files/remove-unused';
import { checkHealth } from '@/lib/health';
import { afterAnswer } from '@/lib/http/after-answer';
import { errorResponse, jsonResponse } from '@/lib/http/respond';
import { startJobs } from '@/lib/jobs/runner';
import { forgetOldJobs } from '@/lib/survey/features/jobs/jobs';
import { sendAllWaitingMail } from '@/lib/mail';
import { warnOfUpgrade } from '@/lib/survey/derived/pack-warnings';

export const dynamic = 'force-dynamic';
export const maxDuration = 300;

export async function GET(request: Request): Promise<Response> {
  try {
    requireCronSecret(request.headers);
    if (hasDatabase()) {
      startJobs({ recover: true });
      const mail = warnOfUpgrade().then(sendAllWaitingMail);
      await Promise.all([mail, forgetExpired(), forgetOldJobs()]).catch((error: unknown) => {
        throw databaseDown(error);
      });
      afterAnswer('files', removeUnusedFiles);
    }
    return jsonResponse(request, await checkHealth());
  } catch (error) {
    return errorResponse(request, error);
  }
}
