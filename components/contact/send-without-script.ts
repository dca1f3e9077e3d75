'use server';

import { headers } from 'next/headers';
import { submitEnquiry } from '@/lib/enquiries/submit';
import { errorFields, log } from '@/lib/log';
import { attempt, readTyped, type FormState } from './form-state';

/** Takes the form from a browser that runs no JavaScript. */
export async function sendWithoutScript(_previous: FormState, form: FormData): Promise<FormState> {
  const typed = readTyped(form);
  const input = { ...typed, source: form.get('source'), locale: form.get('locale') };
  const sender = await headers();
  // A prerendered page cannot hold a key of its own. This one makes the same text, sent twice in
  // the same hour by a double click or a reload, one enquiry.
  const idempotencyKey = `form-${new Date().toISOString().slice(0, 13)}`;
  const state = await attempt(typed, () =>
    submitEnquiry(input, { headers: sender, idempotencyKey }).catch((error: unknown) => {
      log('warn', 'enquiry.form-refused', errorFields(error));
      throw error;
    }),
  );
  return state.notice === 'sent' ? state : { ...state, typed };
}
