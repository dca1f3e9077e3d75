import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { target, targetMap, targetPage } from '@/lib/records/schemas/target';
import { count, listOf } from '@/lib/records/schemas/values';
import { viewTargets } from '@/lib/survey/features/targets/map';
import { mergeTargets, splitTarget } from '@/lib/survey/features/targets/merge';
import { getTarget, listTargets } from '@/lib/survey/features/targets/read';
import { reviewTarget, reviewTargets, takeBackVerdict } from '@/lib/survey/features/targets/review';
import { listTargetsInReach } from '@/lib/survey/features/zones/read';

export const targetEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/targets',
    summary: "A page of a mission's targets, most urgent first",
    query: listTargets.query,
    response: targetPage,
    handle: ({ actor, params, query }) => listTargets(actor, params.id, query),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/target-map',
    summary: 'The targets in a box, as points or as density',
    query: viewTargets.query,
    response: targetMap,
    handle: ({ actor, params, query }) => viewTargets(actor, params.id, query),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/target-reviews',
    summary: 'Review up to 1,000 targets, all or nothing',
    body: reviewTargets.body,
    response: z.object({ reviewed: count }),
    handle: ({ actor, params, body }) => reviewTargets(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/targets/{id}',
    summary: 'Read a target. The id of a merged target gives the one that it became part of',
    response: target,
    handle: ({ actor, params }) => getTarget(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/targets/{id}',
    summary: 'Review or reopen a target, and with it its detections',
    body: reviewTarget.body,
    response: target,
    handle: ({ actor, params, body }) => reviewTarget(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/targets/{id}/take-back',
    summary: "Take back a target's latest verdict",
    body: takeBackVerdict.body,
    response: target,
    handle: ({ actor, params, body }) => takeBackVerdict(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/targets/{id}/merge',
    summary: 'Make other targets part of this one',
    body: mergeTargets.body,
    response: target,
    handle: ({ actor, params, body }) => mergeTargets(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/targets/{id}/split',
    summary: 'Take detections out into a new target. The answer has what is left, then the new one',
    body: splitTarget.body,
    response: listOf(target),
    handle: ({ actor, params, body }) => splitTarget(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/zones/{id}/targets-in-reach',
    summary: "Up to 20 open targets whose search radius stops the zone's sign-off from outside it",
    response: listOf(z.object({ id: z.string(), missionId: z.string() })),
    handle: async ({ actor, params }) => ({ items: await listTargetsInReach(actor, params.id) }),
  }),
];
