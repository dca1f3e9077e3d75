'use server';

import { headers } from 'next/headers';
import { fileTooLarge, readField, takeFieldAllowance } from '@/lib/enquiries/field';
import { fieldLimits } from '@/lib/enquiries/limits';
import { submitEnquiry } from '@/lib/enquiries/submit';
import { isAppError } from '@/lib/errors/app-error';
import { describeError, phraser } from '@/lib/errors/describe';
import { asAppError } from '@/lib/http/respond';
import { toLocale, type Locale } from '@/lib/i18n/routing';
import { errorFields, log } from '@/lib/log';
import {
  attempt,
  isEmpty,
  OutlineRefused,
  readTyped,
  toEnquiry,
  type FormState,
} from './form-state';

function faultOfField(error: unknown, locale: Locale): string | undefined {
  const [fault] = (isAppError(error) && error.particulars.fields) || [];
  return fault?.path === 'field' ? phraser(locale)(fault.reason) : undefined;
}

async function outlineIn(file: File, sender: Headers, locale: Locale): Promise<string> {
  if (file.size > fieldLimits.fileBytes) throw fileTooLarge();
  takeFieldAllowance(sender);
  return JSON.stringify(await readField(Buffer.from(await file.arrayBuffer()), locale));
}

/** Takes the form from a browser that runs no JavaScript. */
export async function sendWithoutScript(previous: FormState, form: FormData): Promise<FormState> {
  const typed = readTyped(form);
  const locale = toLocale(String(form.get('locale')));
  const sender = await headers();
  const file = form.get('file');
  try {
    // A page cannot put a file back into its form, so the outline goes there in its place.
    // With no file chosen, a browser sends an empty one without a name.
    const isChosen = file instanceof File && (file.size > 0 || file.name.includes('.'));
    if (isChosen) typed.outline = await outlineIn(file, sender, locale);
  } catch (error) {
    const outlineProblem = faultOfField(error, locale) ?? describeError(asAppError(error), locale);
    return { notice: 'invalid', problems: {}, outlineProblem, typed };
  }
  if (previous.notice === 'sent' && isEmpty(typed)) return previous;
  // A prerendered page cannot hold a key of its own. This one makes the same text, sent twice in
  // the same hour by a double click or a reload, one enquiry.
  const idempotencyKey = `form-${new Date().toISOString().slice(0, 13)}`;
  const state = await attempt(typed, () =>
    submitEnquiry({ ...toEnquiry(typed), locale }, { headers: sender, idempotencyKey }).catch(
      (error: unknown) => {
        log('warn', 'enquiry.form-refused', errorFields(error));
        const fault = faultOfField(error, locale);
        throw fault ? new OutlineRefused(fault) : error;
      },
    ),
  );
  return state.notice === 'sent' ? state : { ...state, typed };
}
