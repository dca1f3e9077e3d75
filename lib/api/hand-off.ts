import { database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { downloadFile } from '@/lib/files/download';
import { jsonResponse, requestLocale } from '@/lib/http/respond';
import { queueJob, SMALL_BYTES, type JobRow } from '@/lib/jobs/queue';
import { startJobs, waitForJob } from '@/lib/jobs/runner';
import { inThread } from '@/lib/jobs/threads';
import { retryMailSoon } from '@/lib/mail';
import {
  describeJob,
  earlierDownload,
  fileAddress,
  forgetJob,
} from '@/lib/survey/features/jobs/jobs';
import { receiveFile } from '@/lib/survey/features/uploads/sent-file';
import type { AnyCall, Endpoint, LongWork } from './endpoint';
import type { PackedAnswer, PackedCall } from './long-calls';

/** The longest that a request waits for its job. */
export const WAIT_S = 25;

/** RFC 7240 lets a request ask to wait less. */
function waitMs({ headers }: Request): number {
  const preference = headers.get('prefer') ?? '';
  const asked = /\bwait=(\d+)/i.exec(preference)?.[1];
  return 1000 * Math.min(WAIT_S, Number(asked ?? (/respond-async/i.test(preference) ? 0 : WAIT_S)));
}

async function pack(endpoint: Endpoint, call: AnyCall, work: LongWork): Promise<PackedCall> {
  const { request, ...plain } = call;
  const query = endpoint.query && parseInput(endpoint.query, call.query);
  const upload = query?.upload as string | undefined;
  return {
    ...plain,
    route: `${endpoint.method} ${endpoint.path}`,
    url: request.url,
    locale: requestLocale(request),
    file: work.limit && (await receiveFile(call.actor, request, upload, work.limit)),
  };
}

async function answerFrom(job: JobRow, endpoint: Endpoint, request: Request): Promise<Response> {
  if (!job.endedAt || waitMs(request) === 0) {
    const headers = { location: `/api/v1/jobs/${job.id}` };
    return jsonResponse(request, describeJob(job, requestLocale(request)), {
      status: 202,
      headers,
    });
  }
  if (job.download) {
    const response = await downloadFile(request, job.download);
    response.headers.set('content-location', fileAddress(job));
    return response;
  }
  // Whoever has left will look for the outcome in the list of jobs.
  if (!request.signal.aborted) await forgetJob(job.id);
  if (job.failure) {
    const { status, ...body } = job.failure[requestLocale(request)];
    return jsonResponse(request, body, { status });
  }
  if (!job.result) return new Response(null, { status: 204 });
  const { headers } = jsonResponse(request, null);
  return new Response(job.result, { status: endpoint.status, headers });
}

/** Has a worker thread answer the call. A job that does not end in time is answered with 202. */
export async function handOff(
  endpoint: Endpoint,
  call: AnyCall,
  work: LongWork,
): Promise<Response> {
  const { actor, request } = call;
  const input = await pack(endpoint, call, work);
  const isLarge = work.isLarge ?? (input.file?.sizeBytes ?? 0) > SMALL_BYTES;
  const { job } = work;
  if (!job) {
    const { text, ...init } = await inThread<PackedAnswer>({ name: 'call', input }, { isLarge });
    if (request.method !== 'GET') {
      // The thread may have queued either.
      retryMailSoon();
      startJobs();
    }
    return new Response(text || null, init);
  }

  // The rest of a download comes from the same file as its beginning.
  const isContinued = /^bytes=\s*(?!0-)/i.test(request.headers.get('range') ?? '');
  const earlier = isContinued && (await earlierDownload(actor, request.url));
  if (earlier) return answerFrom(earlier, endpoint, request);

  const db = await database();
  const id = await db.transaction((tx) =>
    queueJob(tx, { ...job, actor, input, isLarge, files: input.file?.parts }),
  );
  startJobs();
  const now = await waitForJob(id, waitMs(request));
  if (!now) throw new AppError('conflict', { key: 'jobs.cancelled' });
  return answerFrom(now, endpoint, request);
}
