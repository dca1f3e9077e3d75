import { isLimited } from '@/lib/access/actor';
import { withOutageNamed } from '@/lib/db';
import { putFile } from '@/lib/files';
import { errorResponse } from '@/lib/http/respond';
import type { Locale } from '@/lib/i18n/routing';
import type { Outcome } from '@/lib/jobs/outcome';
import type { JobRow } from '@/lib/jobs/queue';
import { carrying, type SentFile } from '@/lib/survey/features/uploads/sent-file';
import { answerCall } from './answer';
import type { AnyCall } from './endpoint';
import { endpoints } from './registry';

// The worker thread's side of a long call. The server's side is in hand-off.ts.

/** A call as plain JSON, for another thread or a later process. */
export interface PackedCall extends Omit<AnyCall, 'request'> {
  /** Such as `PUT /flights/{id}/track`. */
  route: string;
  url: string;
  locale: Locale;
  file?: SentFile;
}

export interface PackedAnswer {
  status: number;
  headers: [string, string][];
  text: string;
}

function requestFor({ url, locale, file }: PackedCall): Request {
  const request = new Request(url, { headers: { 'accept-language': locale } });
  return file ? carrying(request, file) : request;
}

async function answerPacked(call: PackedCall): Promise<Response> {
  const endpoint = endpoints.find(({ method, path }) => `${method} ${path}` === call.route);
  if (!endpoint) throw new Error(`There is no ${call.route}`);
  return answerCall(endpoint, { ...call, request: requestFor(call) });
}

export async function runCall(call: PackedCall): Promise<PackedAnswer> {
  const response = await answerPacked(call).catch((error: unknown) =>
    errorResponse(requestFor(call), withOutageNamed(error)),
  );
  return { status: response.status, headers: [...response.headers], text: await response.text() };
}

export async function runQueuedCall(job: JobRow): Promise<Outcome> {
  const call = job.input as PackedCall;
  // A file that was accepted may hold hazards, so it is read even if its sender has lost the mission.
  const actor = isLimited(call.actor) ? { ...call.actor, jobMissionId: job.missionId } : call.actor;
  const response = await answerPacked({ ...call, actor });
  const name = response.headers.get('content-disposition')?.match(/filename="(.+?)"/)?.[1];
  if (!name) return { result: await response.text() };
  // The DOM's type for a stream does not say that it can be iterated.
  const body = response.body as unknown as AsyncIterable<Uint8Array>;
  const contentType = response.headers.get('content-type') ?? '';
  return { download: { ...(await putFile(body, { temporary: true })), name, contentType } };
}
