import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { admitted, detection, detectionPage } from '@/lib/records/schemas/detection';
import { lat, lon } from '@/lib/records/schemas/values';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import {
  detectionBounds,
  getDetection,
  listDetections,
} from '@/lib/survey/features/detections/read';
import { reportDetections, reportFlightDetections } from '@/lib/survey/features/detections/report';

const box = z.object({ south: lat, west: lon, north: lat, east: lon });

export const detectionEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/detections',
    summary: "A page of a mission's detections, oldest first",
    query: listDetections.query,
    response: detectionPage,
    handle: ({ actor, params, query }) => listDetections(actor, params.id, query),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/detections',
    summary: 'Add up to 10,000 detections, all or nothing',
    body: reportDetections.body,
    limitBytes: 16 * 1024 * 1024,
    response: admitted,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, body, idempotency }) =>
      reportDetections(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'POST',
    path: '/flights/{id}/detections',
    summary: "Add up to 10,000 of a flight's detections. `[]` says that nothing was found.",
    query: reportFlightDetections.query,
    body: reportFlightDetections.body,
    limitBytes: 16 * 1024 * 1024,
    response: admitted,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, query, body, idempotency }) =>
      reportFlightDetections(actor, params.id, body, idempotency, query),
  }),

  endpoint({
    method: 'GET',
    path: '/missions/{id}/bounds',
    summary: "The box around a mission's detections",
    response: z.object({ bounds: box.nullable() }),
    handle: async ({ actor, params }) => ({ bounds: await detectionBounds(actor, params.id) }),
  }),
  endpoint({
    method: 'GET',
    path: '/detections/{id}',
    summary: 'Read a detection',
    response: detection,
    handle: ({ actor, params }) => getDetection(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/detections/{id}',
    summary: "Correct a detection. Its status follows its target's",
    body: correctDetection.body,
    response: detection,
    handle: ({ actor, params, body }) => correctDetection(actor, params.id, body),
  }),
];
