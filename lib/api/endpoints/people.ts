import { requireAdmin } from '@/lib/access/actor';
import { auditPage, listAudit } from '@/lib/access/audit';
import { listHolder, listHolders, reportLostPhone } from '@/lib/access/hand-in';
import {
  changeRole,
  invitePerson,
  listPeople,
  personSchema,
  removePerson,
  resendInvitation,
} from '@/lib/access/people';
import { endpoint } from '@/lib/api/endpoint';
import { markListsOf } from '@/lib/survey/derived/stopped-lists';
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
    body: invitePerson.body,
    response: personSchema,
    status: 201,
    handle: ({ actor, body }) => invitePerson(actor, body),
  }),
  endpoint({
    method: 'PATCH',
    path: '/people/{id}',
    summary: 'Change a person’s role, or whether an operator has all missions',
    body: changeRole.body,
    response: personSchema,
    handle: ({ actor, params, body }) => changeRole(actor, params.id, body, markListsOf),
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
    query: removePerson.query,
    handle: ({ actor, params, query }) => removePerson(actor, params.id, query, markListsOf),
  }),
  endpoint({
    method: 'GET',
    path: '/list-holders',
    summary: 'List everyone whose phone can hand in findings, removed people included',
    response: listOf(listHolder),
    handle: async ({ actor }) => ({ items: await listHolders(actor) }),
  }),
  endpoint({
    method: 'POST',
    path: '/lost-phones',
    summary: 'End every sign-in of an address, and the right of each to hand in findings',
    body: reportLostPhone.body,
    handle: ({ actor, body }) => reportLostPhone(actor, body),
  }),
  endpoint({
    method: 'GET',
    path: '/audit',
    summary: 'Read who changed people, keys, sharing and enquiries, newest first',
    query: listAudit.query,
    response: auditPage,
    handle: ({ actor, query }) => listAudit(actor, query),
  }),
];
