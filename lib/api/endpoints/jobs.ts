import { endpoint } from '@/lib/api/endpoint';
import { requestLocale } from '@/lib/http/respond';
import { job } from '@/lib/records/schemas/job';
import { listOf } from '@/lib/records/schemas/values';
import {
  dismissJob,
  downloadJobFile,
  getJob,
  listJobs,
  requireJob,
  retryJob,
} from '@/lib/survey/features/jobs/jobs';

export const jobEndpoints = [
  endpoint({
    method: 'GET',
    path: '/jobs',
    summary: 'List the jobs that are unfinished or failed, and your own finished ones',
    response: listOf(job),
    handle: async ({ actor, request }) => ({
      items: await listJobs(actor, requestLocale(request)),
    }),
  }),
  endpoint({
    method: 'GET',
    path: '/jobs/{id}',
    summary: 'Read a job, with its result or error once it has ended',
    response: job,
    handle: ({ actor, params, request }) => getJob(actor, params.id, requestLocale(request)),
  }),
  endpoint({
    method: 'GET',
    path: '/jobs/{id}/file',
    summary: 'Download the file that a job made, whole or by ranges',
    response: 'file',
    handle: ({ actor, params, request }) => downloadJobFile(actor, params.id, request),
  }),
  endpoint({
    method: 'POST',
    path: '/jobs/{id}/retry',
    summary: 'Queue a failed job again',
    response: job,
    checkActor: ({ actor, params }) => requireJob(actor, params.id),
    handle: ({ actor, params, request }) => retryJob(actor, params.id, requestLocale(request)),
  }),
  endpoint({
    method: 'DELETE',
    path: '/jobs/{id}',
    summary: 'Cancel a job, or dismiss one that has ended. What a finished one stored stays',
    checkActor: ({ actor, params }) => requireJob(actor, params.id),
    handle: ({ actor, params }) => dismissJob(actor, params.id),
  }),
];
