import { endpoint } from '@/lib/api/endpoint';
import { acceptsRun } from '@/lib/api/long-work';
import { requestLocale } from '@/lib/http/respond';
import { startJobs } from '@/lib/jobs/runner';
import {
  anomalyView,
  magneticRun,
  runPreview,
  targetAnomaly,
} from '@/lib/records/schemas/magnetic-run';
import { listOf } from '@/lib/records/schemas/values';
import { acceptRun, previewRun } from '@/lib/survey/features/magnetics/accept';
import {
  downloadMap,
  getPickView,
  getRun,
  listRuns,
  listTargetAnomalies,
} from '@/lib/survey/features/magnetics/read';
import { startRun } from '@/lib/survey/features/magnetics/start';

export const magneticEndpoints = [
  endpoint({
    method: 'POST',
    path: '/flights/{id}/magnetic-runs',
    summary: "Look for anomalies in a flight's log. The same log and settings give the same run",
    body: startRun.body,
    response: magneticRun,
    status: 201,
    async handle({ actor, params, body, request }) {
      const run = await startRun(actor, params.id, body, requestLocale(request));
      startJobs();
      return run;
    },
  }),
  endpoint({
    method: 'GET',
    path: '/flights/{id}/magnetic-runs',
    summary: "List a flight's magnetic runs, newest first",
    response: listOf(magneticRun),
    handle: async ({ actor, params, request }) => ({
      items: await listRuns(actor, params.id, requestLocale(request)),
    }),
  }),
  endpoint({
    method: 'GET',
    path: '/magnetic-runs/{id}',
    summary: 'Read a magnetic run, with the state of its job',
    response: magneticRun,
    handle: ({ actor, params, request }) => getRun(actor, params.id, requestLocale(request)),
  }),
  endpoint({
    method: 'GET',
    path: '/magnetic-runs/{id}/preview',
    summary: "A run's picks, and what accepting it at a threshold would do",
    query: previewRun.query,
    response: runPreview,
    handle: ({ actor, params, query }) => previewRun(actor, params.id, query),
  }),
  endpoint({
    method: 'GET',
    path: '/magnetic-runs/{id}/picks/{number}',
    summary: "A pick's measured and fitted anomaly",
    response: anomalyView,
    handle: ({ actor, params }) => getPickView(actor, params.id, params.number),
  }),
  endpoint({
    method: 'POST',
    path: '/magnetic-runs/{id}/accept',
    summary: "Make a run's picks its flight's results. Accepting it again changes nothing",
    body: acceptRun.body,
    response: magneticRun,
    longWork: acceptsRun,
    handle: ({ actor, params, body, request }) =>
      acceptRun(actor, params.id, body, requestLocale(request)),
  }),
  endpoint({
    method: 'GET',
    path: '/magnetic-runs/{id}/map',
    summary: "A run's anomaly map in nT, as a GeoTIFF",
    response: 'file',
    handle: ({ actor, params, request }) => downloadMap(actor, params.id, request),
  }),
  endpoint({
    method: 'GET',
    path: '/targets/{id}/anomalies',
    summary: "The measured and fitted anomalies of a target's magnetic picks",
    response: listOf(targetAnomaly),
    handle: async ({ actor, params }) => ({ items: await listTargetAnomalies(actor, params.id) }),
  }),
];
