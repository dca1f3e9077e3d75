import { endpoint } from '@/lib/api/endpoint';
import { seed, seedMatch, seedsAdded, seedsImported, trialState } from '@/lib/records/schemas/seed';
import { trial } from '@/lib/records/schemas/trial';
import { listOf } from '@/lib/records/schemas/values';
import { importSeeds } from '@/lib/survey/features/trials/import-seeds';
import { resolveFailure } from '@/lib/survey/features/trials/quality-check';
import { getSeedMatch, getTrial, getTrialState } from '@/lib/survey/features/trials/read';
import { revealTrial, setHalo } from '@/lib/survey/features/trials/reveal';
import { addSeeds, correctSeed, listSeeds, removeSeed } from '@/lib/survey/features/trials/seeds';
import { requireTrialAdmin } from '@/lib/survey/store/trials';

export const trialEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/seeds',
    summary: 'Enter blind seeds, all or nothing. Sending them again adds nothing. For admins.',
    body: addSeeds.body,
    response: seedsAdded,
    status: 201,
    handle: ({ actor, params, body }) => addSeeds(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/seeds',
    summary: "List a mission's seeds, in the order of entry. For admins.",
    response: listOf(seed),
    handle: async ({ actor, params }) => ({ items: await listSeeds(actor, params.id) }),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/seeds/import',
    summary: "Enter a survey file's points as seeds. The body is the file. For admins.",
    query: importSeeds.query,
    body: 'file',
    response: seedsImported,
    // A job would be a trace that others could notice.
    neverQueued: true,
    longWork: ({ actor, params }) =>
      requireTrialAdmin(actor, params.id).then(() => ({ limit: importSeeds.limit })),
    handle: ({ actor, params, query, request }) => importSeeds(actor, params.id, query, request),
  }),
  endpoint({
    method: 'PATCH',
    path: '/missions/{id}/seeds/{seedId}',
    summary: 'Correct a seed, until the reveal. For admins.',
    body: correctSeed.body,
    response: seed,
    handle: ({ actor, params, body }) => correctSeed(actor, params.id, params.seedId, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/seeds/{seedId}',
    summary: 'Remove a seed, until the reveal. For admins.',
    checkActor: ({ actor, params }) => requireTrialAdmin(actor, params.id),
    handle: ({ actor, params }) => removeSeed(actor, params.id, params.seedId),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/trial',
    summary: "The blind trial's score. Until the reveal it is 404 for all but admins.",
    response: trial,
    handle: ({ actor, params }) => getTrial(actor, params.id),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/trial/state',
    summary: 'Whether a trial has been revealed, without scoring it.',
    response: trialState,
    handle: ({ actor, params }) => getTrialState(actor, params.id),
  }),
  endpoint({
    method: 'PATCH',
    path: '/missions/{id}/trial',
    summary: 'Change the halo, until the reveal. For admins.',
    body: setHalo.body,
    handle: ({ actor, params, body }) => setHalo(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/trial/reveal',
    summary:
      'Reveal the seeds and freeze the score, for good, and settle the finds beside them. For admins.',
    body: revealTrial.body,
    response: trial,
    handle: ({ actor, params, body }) => revealTrial(actor, params.id, body),
  }),
  endpoint({
    method: 'PUT',
    path: '/missions/{id}/trial/failures/{number}/resolution',
    summary: 'Record why a quality check failed and what was done, for good. For admins.',
    body: resolveFailure.body,
    handle: ({ actor, params, body }) => resolveFailure(actor, params.id, params.number, body),
  }),
  endpoint({
    method: 'GET',
    path: '/findings/{id}/seed',
    summary: 'Whether a seed was planted where a `seed` finding was made. For admins.',
    response: seedMatch,
    handle: ({ actor, params }) => getSeedMatch(actor, params.id),
  }),
];
