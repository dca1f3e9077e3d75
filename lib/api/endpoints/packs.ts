import { endpoint } from '@/lib/api/endpoint';
import { isLargeMission } from '@/lib/api/long-work';
import { requireMission } from '@/lib/survey/store/permissions';
import { requestLocale } from '@/lib/http/respond';
import { pack } from '@/lib/records/schemas/pack';
import { listOf } from '@/lib/records/schemas/values';
import { issuePack } from '@/lib/survey/views/packs/issue';
import { downloadPack, getPack, listPacks } from '@/lib/survey/views/packs/read';

export const packEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/packs',
    summary:
      'Issue a pack: the report and all the data, as they stand, in a zip that never changes',
    body: issuePack.body,
    response: pack,
    status: 201,
    idempotent: true,
    async longWork({ actor, params }) {
      const mission = await requireMission(actor, params.id, 'change');
      return { isLarge: isLargeMission(mission), job: { kind: 'pack', missionId: mission.id } };
    },
    handle: ({ actor, params, body, request, idempotency }) =>
      issuePack(actor, params.id, body, { usualLocale: requestLocale(request), idempotency }),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/packs',
    summary: "A mission's packs, newest first",
    response: listOf(pack),
    handle: async ({ actor, params }) => ({ items: await listPacks(actor, params.id) }),
  }),
  endpoint({
    method: 'GET',
    path: '/packs/{id}',
    summary: "A pack's checksum, and whether it is superseded",
    response: pack,
    handle: ({ actor, params }) => getPack(actor, params.id),
  }),
  endpoint({
    method: 'GET',
    path: '/packs/{id}/download',
    summary: "Download a pack's zip. With a Range header the answer is 206, and holds that part.",
    response: 'file',
    handle: ({ actor, params, request }) => downloadPack(actor, params.id, request),
  }),
];
