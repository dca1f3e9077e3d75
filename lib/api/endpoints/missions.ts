import { z } from 'zod';
import { requireStaff } from '@/lib/access/actor';
import { endpoint } from '@/lib/api/endpoint';
import { measuresMission } from '@/lib/api/long-work';
import { requestLocale } from '@/lib/http/respond';
import { approval } from '@/lib/records/schemas/approval';
import { historyPage } from '@/lib/records/schemas/history';
import {
  boundary,
  knownLabels,
  mission,
  missionClient,
  missionOperator,
} from '@/lib/records/schemas/mission';
import { summary } from '@/lib/records/schemas/summary';
import { listOf } from '@/lib/records/schemas/values';
import { getMissionWithContact } from '@/lib/survey/features/missions/contact';
import {
  approveGround,
  getApproval,
  withdrawApproval,
} from '@/lib/survey/features/missions/approval';
import { listHistory } from '@/lib/survey/features/missions/history';
import { listLabels } from '@/lib/survey/features/missions/labels';
import { listMissionOperators, setOperator } from '@/lib/survey/features/missions/operators';
import { readBoundaryFile } from '@/lib/survey/features/missions/plan';
import { listMissions } from '@/lib/survey/features/missions/read';
import {
  listMissionClients,
  missionToShare,
  setShared,
} from '@/lib/survey/features/missions/sharing';
import { createMission, updateMission } from '@/lib/survey/features/missions/write';
import { getRevision } from '@/lib/survey/views/console';
import { createExample, removeExample } from '@/lib/survey/views/example';
import { getSummary } from '@/lib/survey/views/summary';

export const missionEndpoints = [
  endpoint({
    method: 'GET',
    path: '/summary',
    summary: "The console's figures",
    query: getSummary.query,
    response: summary,
    handle: ({ actor, query }) => getSummary(actor, query),
  }),
  endpoint({
    method: 'GET',
    path: '/revision',
    summary: "A text that changes when the caller's records do",
    response: z.object({ revision: z.string() }),
    handle: async ({ actor }) => ({ revision: await getRevision(actor) }),
  }),
  endpoint({
    method: 'GET',
    path: '/missions',
    summary: 'List or search missions, newest first',
    query: listMissions.query,
    response: listOf(mission),
    handle: async ({ actor, query }) => ({ items: await listMissions(actor, query) }),
  }),
  endpoint({
    method: 'POST',
    path: '/missions',
    summary: 'Plan a mission',
    body: createMission.body,
    response: mission,
    status: 201,
    idempotent: true,
    handle: ({ actor, body, idempotency }) => createMission(actor, body, idempotency),
  }),
  endpoint({
    method: 'POST',
    path: '/boundaries',
    summary: 'Read the zones in a boundary file, to plan a mission with. Nothing is stored',
    body: 'file',
    response: boundary,
    checkActor: ({ actor }) => requireStaff(actor),
    handle: ({ actor, request }) => readBoundaryFile(actor, request),
  }),
  endpoint({
    method: 'GET',
    path: '/mission-labels',
    summary: "The clients, funders and regions of the caller's missions",
    response: knownLabels,
    handle: ({ actor }) => listLabels(actor),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}',
    summary: 'Read a mission',
    response: mission,
    handle: ({ actor, params }) => getMissionWithContact(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/missions/{id}',
    summary: 'Edit, start, complete, reopen, archive or bring back a mission',
    body: updateMission.body,
    response: mission,
    longWork: async (call) =>
      'gapToleranceM2' in Object(call.body) ? measuresMission(call) : null,
    handle: ({ actor, params, body }) => updateMission(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/history',
    summary: 'Who did what and why, newest first',
    query: listHistory.query,
    response: historyPage,
    handle: ({ actor, params, query }) => listHistory(actor, params.id, query),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/clients',
    summary: 'List clients, and whether the mission is shared with each',
    response: listOf(missionClient),
    handle: async ({ actor, params }) => ({ items: await listMissionClients(actor, params.id) }),
  }),
  endpoint({
    method: 'PUT',
    path: '/missions/{id}/clients/{personId}',
    summary: 'Share a mission with a client',
    checkActor: ({ actor, params }) => missionToShare(actor, params.id),
    handle: ({ actor, params }) => setShared(actor, params.id, params.personId, true),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/clients/{personId}',
    summary: 'Stop sharing a mission with a client',
    checkActor: ({ actor, params }) => missionToShare(actor, params.id),
    handle: ({ actor, params }) => setShared(actor, params.id, params.personId, false),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/operators',
    summary: 'List operators, and whether each works on the mission',
    response: listOf(missionOperator),
    handle: async ({ actor, params }) => ({ items: await listMissionOperators(actor, params.id) }),
  }),
  endpoint({
    method: 'PUT',
    path: '/missions/{id}/operators/{personId}',
    summary: 'Give a mission to an operator',
    checkActor: ({ actor, params }) => missionToShare(actor, params.id),
    handle: ({ actor, params }) => setOperator(actor, params.id, params.personId, true),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/operators/{personId}',
    summary: 'Take a mission from an operator',
    checkActor: ({ actor, params }) => missionToShare(actor, params.id),
    handle: ({ actor, params }) => setOperator(actor, params.id, params.personId, false),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/approval',
    summary: 'Read which missions it overlaps, and whether work on that ground is approved',
    response: approval,
    handle: ({ actor, params }) => getApproval(actor, params.id),
  }),
  endpoint({
    method: 'PUT',
    path: '/missions/{id}/approval',
    summary: 'Let its operators’ dig lists show where other missions’ hazards lie on its ground',
    body: approveGround.body,
    response: approval,
    handle: ({ actor, params, body }) => approveGround(actor, params.id, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/approval',
    summary: 'Withdraw that approval',
    checkActor: ({ actor, params }) => missionToShare(actor, params.id),
    handle: ({ actor, params }) => withdrawApproval(actor, params.id),
  }),
  endpoint({
    method: 'POST',
    path: '/example',
    summary: 'Add the invented example survey',
    response: mission,
    status: 201,
    checkActor: ({ actor }) => requireStaff(actor),
    neverQueued: true,
    longWork: async () => ({}),
    handle: ({ actor, request }) => createExample(actor, requestLocale(request)),
  }),
  endpoint({
    method: 'DELETE',
    path: '/example',
    summary: 'Remove the example survey whole',
    checkActor: ({ actor }) => requireStaff(actor),
    handle: ({ actor }) => removeExample(actor),
  }),
];
