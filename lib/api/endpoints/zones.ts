import { endpoint } from '@/lib/api/endpoint';
import { measuresNewZone, measuresZone } from '@/lib/api/long-work';
import { radar } from '@/lib/records/schemas/summary';
import { listOf } from '@/lib/records/schemas/values';
import { scan, zone, zoneDetail } from '@/lib/records/schemas/zone';
import { getZone, listZones } from '@/lib/survey/features/zones/read';
import { logScan, withdrawScan } from '@/lib/survey/features/zones/scans';
import { signOffZone, withdrawSignOff } from '@/lib/survey/features/zones/sign-off';
import { createZone, deleteZone, updateZone } from '@/lib/survey/features/zones/write';
import { getRadar } from '@/lib/survey/views/radar';

export const zoneEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/zones',
    summary: "List a mission's zones",
    response: listOf(zone),
    handle: async ({ actor, params }) => ({ items: await listZones(actor, params.id) }),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/zones',
    summary: 'Add a zone',
    body: createZone.body,
    response: zoneDetail,
    status: 201,
    idempotent: true,
    longWork: measuresNewZone,
    handle: ({ actor, params, body, idempotency }) =>
      createZone(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'GET',
    path: '/zones/{id}',
    summary: 'Read a zone with its scans',
    response: zoneDetail,
    handle: ({ actor, params }) => getZone(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/zones/{id}',
    summary: 'Rename a zone, or redraw it, which voids its sign-off',
    body: updateZone.body,
    response: zoneDetail,
    longWork: async (call) => (Object(call.body).geometry ? measuresZone(call) : null),
    handle: ({ actor, params, body }) => updateZone(actor, params.id, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/zones/{id}',
    summary: 'Delete a zone that has no scans',
    body: deleteZone.body,
    handle: ({ actor, params, body }) => deleteZone(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/zones/{id}/radar',
    summary: "Open targets within 500 m of a zone's centre",
    response: radar,
    handle: ({ actor, params }) => getRadar(actor, params.id),
  }),
  endpoint({
    method: 'POST',
    path: '/zones/{id}/scans',
    summary: 'Log a scan',
    body: logScan.body,
    response: scan,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, body, idempotency }) => logScan(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'DELETE',
    path: '/zones/{id}/scans/{scanId}',
    summary: 'Withdraw a scan, which voids the sign-off',
    body: withdrawScan.body,
    handle: ({ actor, params, body }) => withdrawScan(actor, params.id, params.scanId, body),
  }),
  endpoint({
    method: 'POST',
    path: '/zones/{id}/sign-off',
    summary: 'Sign off a fully scanned zone with no open detection',
    body: signOffZone.body,
    response: zoneDetail,
    handle: ({ actor, params, body }) => signOffZone(actor, params.id, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/zones/{id}/sign-off',
    summary: 'Withdraw a sign-off',
    body: withdrawSignOff.body,
    response: zoneDetail,
    handle: ({ actor, params, body }) => withdrawSignOff(actor, params.id, body),
  }),
];
