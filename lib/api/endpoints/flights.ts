import { endpoint } from '@/lib/api/endpoint';
import { measuresFlight } from '@/lib/api/long-work';
import { parseInput } from '@/lib/errors/parse-input';
import { requireFlight, requireMission } from '@/lib/survey/store/permissions';
import { flight, flightSettings, track } from '@/lib/records/schemas/flight';
import { listOf } from '@/lib/records/schemas/values';
import { createFlight, createFlightFromLog } from '@/lib/survey/features/flights/create';
import { editFlight, takeBackResults, withdrawFlight } from '@/lib/survey/features/flights/edit';
import { getFlight, lastUsedSettings, listFlights } from '@/lib/survey/features/flights/read';
import { putTrack } from '@/lib/survey/features/flights/track';
import { waiveSkippedRows } from '@/lib/survey/features/imports/skipped-rows';

export const flightEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/flights',
    summary: "List a mission's flights, oldest first",
    response: listOf(flight),
    handle: async ({ actor, params }) => ({ items: await listFlights(actor, params.id) }),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/flights',
    summary: 'Add a flight. Its track and its results follow, in either order.',
    body: createFlight.body,
    response: flight,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, body, idempotency }) =>
      createFlight(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/logs',
    summary:
      'Add a flight together with its log, or neither. The body is the file, optionally gzipped.',
    query: createFlightFromLog.query,
    body: 'file',
    response: flight,
    status: 201,
    idempotent: true,
    async longWork({ actor, params, query }) {
      const { id: missionId } = await requireMission(actor, params.id, 'report');
      const { filename: subject } = parseInput(createFlightFromLog.query, query);
      return {
        limit: createFlightFromLog.limit,
        job: { kind: 'log', missionId, holds: 'mission', subject },
      };
    },
    handle: ({ actor, params, query, request, idempotency }) =>
      createFlightFromLog(actor, params.id, query, request, idempotency),
  }),
  endpoint({
    method: 'GET',
    path: '/flights/last-used',
    summary: "The settings of each sensor's newest flight",
    response: listOf(flightSettings),
    handle: async ({ actor }) => ({ items: await lastUsedSettings(actor) }),
  }),
  endpoint({
    method: 'GET',
    path: '/flights/{id}',
    summary: 'Read a flight',
    response: flight,
    handle: ({ actor, params }) => getFlight(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/flights/{id}',
    summary: 'Edit a flight. Its coverage is worked out again from the stored fixes.',
    body: editFlight.body,
    response: flight,
    longWork: measuresFlight,
    handle: ({ actor, params, body }) => editFlight(actor, params.id, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/flights/{id}',
    summary: 'Withdraw a flight with its track and detections, while nobody has worked on them',
    body: withdrawFlight.body,
    longWork: measuresFlight,
    handle: ({ actor, params, body }) => withdrawFlight(actor, params.id, body),
  }),
  endpoint({
    method: 'PUT',
    path: '/flights/{id}/track',
    summary:
      "Send a flight's log, in place of any earlier one. The body is the file, optionally gzipped.",
    query: putTrack.query,
    body: 'file',
    response: track,
    async longWork({ actor, params, query }) {
      const { missionId } = await requireFlight(actor, params.id, 'report');
      const { filename: subject } = parseInput(putTrack.query, query);
      return { limit: putTrack.limit, job: { kind: 'log', missionId, holds: 'mission', subject } };
    },
    handle: ({ actor, params, query, request }) => putTrack(actor, params.id, query, request),
  }),
  endpoint({
    method: 'DELETE',
    path: '/flights/{id}/results',
    summary:
      'Take back "nothing found". The flight awaits results again, and keeps any detections.',
    body: takeBackResults.body,
    response: flight,
    handle: ({ actor, params, body }) => takeBackResults(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/imports/{importId}/waiver',
    summary: "Waive an import's skipped rows, which stop sign-offs under its flight",
    body: waiveSkippedRows.body,
    handle: ({ actor, params, body }) => waiveSkippedRows(actor, params.id, params.importId, body),
  }),
];
