import { z } from 'zod';
import { requireAdmin, requireKey } from '@/lib/access/actor';
import { createKey, listKeys, revokeKey } from '@/lib/access/sensor-keys';
import { endpoint } from '@/lib/api/endpoint';
import { issuedKey, sensorKey } from '@/lib/records/schemas/key';
import { listOf } from '@/lib/records/schemas/values';

export const keyEndpoints = [
  endpoint({
    method: 'GET',
    path: '/keys',
    summary: 'List sensor keys',
    response: listOf(sensorKey),
    handle: async ({ actor }) => ({ items: await listKeys(actor) }),
  }),
  endpoint({
    method: 'POST',
    path: '/keys',
    summary: 'Make a sensor key',
    body: createKey.body,
    response: issuedKey,
    status: 201,
    handle: ({ actor, body }) => createKey(actor, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/keys/{id}',
    summary: 'Revoke a sensor key',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => revokeKey(actor, params.id),
  }),
  endpoint({
    method: 'POST',
    path: '/heartbeat',
    summary: 'Report that a sensor is alive',
    response: z.object({ name: z.string() }),
    checkActor: ({ actor }) => requireKey(actor),
    // Recognising the key has already noted the time.
    handle: async ({ actor }) => {
      requireKey(actor);
      return { name: actor.name };
    },
  }),
];
