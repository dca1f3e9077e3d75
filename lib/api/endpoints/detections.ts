import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { detectionBounds, viewMap } from '@/lib/survey/detections/map-view';
import { getDetection, listDetections } from '@/lib/survey/detections/read';
import { reportDetections, reportFlightDetections } from '@/lib/survey/detections/report';
import { reviewDetections } from '@/lib/survey/detections/review';
import { updateDetection } from '@/lib/survey/detections/update';
import {
  admitted,
  bulkReview,
  detection,
  detectionChange,
  detectionPage,
  detectionQuery,
  mapQuery,
  mapView,
  newDetections,
  newFlightDetections,
} from '@/lib/records/schemas/detection';
import { resultsQuery } from '@/lib/records/schemas/flight';
import { count, lat, lon } from '@/lib/records/schemas/values';

const box = z.object({ south: lat, west: lon, north: lat, east: lon });

export const detectionEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/detections',
    summary: "A page of a mission's detections, oldest first",
    query: detectionQuery,
    response: detectionPage,
    handle: ({ actor, params, query }) => listDetections(actor, params.id, query),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/detections',
    summary: 'Add up to 10,000 detections, all or nothing',
    body: newDetections,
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
    query: resultsQuery,
    body: newFlightDetections,
    limitBytes: 16 * 1024 * 1024,
    response: admitted,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, query, body, idempotency }) =>
      reportFlightDetections(actor, params.id, body, idempotency, query),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/reviews',
    summary: 'Review up to 1,000 detections, all or nothing',
    body: bulkReview,
    response: z.object({ reviewed: count }),
    handle: ({ actor, params, body }) => reviewDetections(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/map',
    summary: 'The detections in a box, as points or as density',
    query: mapQuery,
    response: mapView,
    handle: ({ actor, params, query }) => viewMap(actor, params.id, query),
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
    summary: 'Review, reopen or correct a detection',
    body: detectionChange,
    response: detection,
    handle: ({ actor, params, body }) => updateDetection(actor, params.id, body),
  }),
];
