import { requireAdmin } from '@/lib/access/actor';
import { endpoint } from '@/lib/api/endpoint';
import { exportEnquiries } from '@/lib/enquiries/export';
import {
  decideRequest,
  eraseEnquiry,
  resendEnquiry,
  setEnquiryState,
} from '@/lib/enquiries/handling';
import { getEnquiry, inboxItem, inboxPage, listEnquiries } from '@/lib/enquiries/inbox';
import { makeMission } from '@/lib/enquiries/make-mission';
import { jsonResponse } from '@/lib/http/respond';
import { mission } from '@/lib/records/schemas/mission';

export const enquiryEndpoints = [
  endpoint({
    method: 'GET',
    path: '/enquiries',
    summary: 'List enquiries, newest first',
    query: listEnquiries.query,
    response: inboxPage,
    handle: ({ actor, query }) => listEnquiries(actor, query),
  }),
  endpoint({
    method: 'GET',
    path: '/enquiries/export',
    summary: 'Download the matching enquiries as CSV',
    query: exportEnquiries.query,
    response: 'file',
    handle: ({ actor, query, request }) => exportEnquiries(actor, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/enquiries/{reference}',
    summary: 'Read an enquiry',
    response: inboxItem,
    handle: ({ actor, params }) => getEnquiry(actor, params.reference),
  }),
  endpoint({
    method: 'PATCH',
    path: '/enquiries/{reference}',
    summary: 'File an enquiry as new, handled or spam',
    body: setEnquiryState.body,
    response: inboxItem,
    handle: ({ actor, params, body }) => setEnquiryState(actor, params.reference, body),
  }),
  endpoint({
    method: 'POST',
    path: '/enquiries/{reference}/decision',
    summary: 'Approve or decline an access request',
    body: decideRequest.body,
    response: inboxItem,
    handle: ({ actor, params, body }) => decideRequest(actor, params.reference, body),
  }),
  endpoint({
    method: 'POST',
    path: '/enquiries/{reference}/mission',
    summary: 'Make a mission from an enquiry, with its field as the zones',
    body: makeMission.body,
    response: mission,
    status: 201,
    repeatable: true,
    async handle({ actor, params, body, request }) {
      const made = await makeMission(actor, params.reference, body);
      return jsonResponse(request, made.mission, { status: made.isRepeat ? 200 : 201 });
    },
  }),
  endpoint({
    method: 'POST',
    path: '/enquiries/{reference}/resend',
    summary: 'Try an enquiry’s unsent mail again',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => resendEnquiry(actor, params.reference),
  }),
  endpoint({
    method: 'DELETE',
    path: '/enquiries/{reference}',
    summary: 'Erase an enquiry with its mail',
    checkActor: ({ actor }) => requireAdmin(actor),
    handle: ({ actor, params }) => eraseEnquiry(actor, params.reference),
  }),
];
