import { auditPage, auditQuery, listAudit } from '@/lib/access/audit';
import {
  changeRole,
  invitation,
  invitePerson,
  listPeople,
  personSchema,
  removePerson,
  resendInvitation,
  roleChange,
} from '@/lib/access/people';
import { requireAdmin } from '@/lib/access/actor';
import { endpoint } from '@/lib/api/endpoint';
import { listOf } from '@/lib/records/schemas/values';

export const peopleEndpoints = [
  endpoint({
    method: 'GET',
    path: '/people',
    summary: 'List everyone who can sign in',
    response: listOf(personSchema),
    handle: async ({ actor }) => ({ items: await listPeople(actor) }),
  }),
  endpoint({
    method: 'POST',
    path: '/people',
    summary: 'Add a person and mail them an invitation',
    body: invitation,
    response: personSchema,
    status: 201,
    handle: ({ actor, body }) => invitePerson(actor, body),
  }),
  endpoint({
    method: 'PATCH',
    path: '/people/{id}',
    summary: 'Change a person’s role',
    body: roleChange,
    response: personSchema,
    handle: ({ actor, params, body }) => changeRole(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/people/{id}/resend',
    summary: 'Try an unsent invitation again',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => resendInvitation(actor, params.id),
  }),
  endpoint({
    method: 'DELETE',
    path: '/people/{id}',
    summary: 'Remove a person and end their sessions',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => removePerson(actor, params.id),
  }),
  endpoint({
    method: 'GET',
    path: '/audit',
    summary: 'Read who changed people, keys, sharing and enquiries, newest first',
    query: auditQuery,
    response: auditPage,
    handle: ({ actor, query }) => listAudit(actor, query),
  }),
];
