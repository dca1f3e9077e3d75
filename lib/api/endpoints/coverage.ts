import { endpoint } from '@/lib/api/endpoint';
import { measuresZone } from '@/lib/api/long-work';
import { hasFlownGround } from '@/lib/survey/store/pending-work';
import { requireMission } from '@/lib/survey/store/permissions';
import {
  coverageMap,
  exclusion,
  missionCoverage,
  zoneCoverage,
} from '@/lib/records/schemas/coverage';
import { zoneDetail } from '@/lib/records/schemas/zone';
import { getMissionCoverage, getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { viewCoverage } from '@/lib/survey/features/zones/coverage-map';
import { exportGaps } from '@/lib/survey/features/zones/gap-export';
import {
  addExclusion,
  requireSensors,
  withdrawExclusion,
} from '@/lib/survey/features/zones/requirements';

export const coverageEndpoints = [
  endpoint({
    method: 'GET',
    path: '/zones/{id}/coverage',
    summary: 'What each required sensor covered of a zone, and its gaps, largest first',
    query: getZoneCoverage.query,
    response: zoneCoverage,
    handle: ({ actor, params, query }) => getZoneCoverage(actor, params.id, query),
  }),
  endpoint({
    method: 'PUT',
    path: '/zones/{id}/sensors',
    summary: 'Name the sensors that a zone requires',
    body: requireSensors.body,
    response: zoneDetail,
    longWork: measuresZone,
    handle: ({ actor, params, body }) => requireSensors(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/zones/{id}/exclusions',
    summary: 'Leave ground out of the gaps, with a reason. It never counts as covered.',
    body: addExclusion.body,
    response: exclusion,
    status: 201,
    idempotent: true,
    longWork: measuresZone,
    handle: ({ actor, params, body, idempotency }) =>
      addExclusion(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'DELETE',
    path: '/zones/{id}/exclusions/{exclusionId}',
    summary: 'Withdraw an exclusion, which voids the sign-off',
    body: withdrawExclusion.body,
    longWork: measuresZone,
    handle: ({ actor, params, body }) =>
      withdrawExclusion(actor, params.id, params.exclusionId, body),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/coverage',
    summary: "A mission's measured zones, largest gaps and exclusions",
    query: getMissionCoverage.query,
    response: missionCoverage,
    handle: ({ actor, params, query }) => getMissionCoverage(actor, params.id, query),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/coverage/map',
    summary: 'The tracks, gaps and exclusions in a box, thinned for drawing',
    query: viewCoverage.query,
    response: coverageMap,
    neverQueued: true,
    async longWork({ actor, params }) {
      const { id } = await requireMission(actor, params.id, 'read');
      return (await hasFlownGround(id)) ? {} : null;
    },
    handle: ({ actor, params, query }) => viewCoverage(actor, params.id, query),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/gaps/export',
    summary: "Download a mission's gaps, for the pilot",
    query: exportGaps.query,
    response: 'file',
    handle: ({ actor, params, query, request }) => exportGaps(actor, params.id, query, request),
  }),
];
