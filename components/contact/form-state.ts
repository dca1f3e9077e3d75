import { fieldProblem, type FieldProblem } from '@/lib/enquiries/field-problem';
import type { EnquiryField, EnquirySource } from '@/lib/enquiries/limits';

export function fieldsOf(source: EnquirySource): EnquiryField[] {
  return source === 'survey-request'
    ? ['place', 'name', 'email', 'phone', 'message']
    : ['name', 'email', 'message'];
}

/** `outline` is a survey request's field with its area, as JSON. */
export type Typed = Partial<Record<EnquiryField | 'outline' | 'website', string>> & {
  source: EnquirySource;
};

/** The server will not take the field or its file. The message says why, in the visitor's language. */
export class OutlineRefused extends Error {}

export interface FormState {
  notice?: 'missing' | 'invalid' | 'failed' | 'sent';
  problems?: Partial<Record<EnquiryField, FieldProblem | null>>;
  outlineProblem?: string;
  reference?: string;
  /** Of the field that was sent. */
  areaM2?: number;
  /** What to put back in the fields when the page is drawn anew, as it is without JavaScript. */
  typed?: Typed;
}

export function readTyped(form: FormData): Typed {
  const source = form.get('source') as EnquirySource;
  const typed: Typed = { source };
  for (const name of [...fieldsOf(source), 'outline', 'website'] as const) {
    const value = form.get(name);
    if (value && typeof value === 'string') typed[name] = value;
  }
  return typed;
}

export const isEmpty = (typed: Typed): boolean => Object.keys(typed).join() === 'source';

/** What `POST /api/contact` takes. */
export function toEnquiry({ outline, ...text }: Typed): object {
  const { field, marks } = JSON.parse(outline ?? '{}');
  return { ...text, field, marks };
}

function problemOf(field: EnquiryField, typed: Typed): FieldProblem | null {
  const isNowhere = ![typed.outline, typed.place, typed.message].join('').trim();
  if (field === 'place' && isNowhere) return 'required';
  return fieldProblem(field, typed[field] ?? '', typed.source);
}

/** The problems of some of the fields, with the notice that sums them up. Empty if all is well. */
function check(typed: Typed, checked: EnquiryField[]): FormState {
  const problems = Object.fromEntries(checked.map((field) => [field, problemOf(field, typed)]));
  const found = Object.values(problems);
  if (!found.some(Boolean)) return {};
  return { notice: found.includes('required') ? 'missing' : 'invalid', problems };
}

/** Drops each error that typing has corrected. No field gets a new error until the next Send. */
export function recheck(state: FormState, typed: Typed): FormState {
  return check(
    typed,
    fieldsOf(typed.source).filter((field) => state.problems?.[field]),
  );
}

/** Checks what was typed and, if it will do, sends it. The browser and the server differ only in `send`. */
export async function attempt(
  typed: Typed,
  send: () => Promise<Pick<FormState, 'reference' | 'areaM2'>>,
): Promise<FormState> {
  const checked = check(typed, fieldsOf(typed.source));
  if (checked.notice) return checked;
  try {
    return { notice: 'sent', ...(await send()) };
  } catch (error) {
    if (error instanceof OutlineRefused)
      return { notice: 'invalid', problems: {}, outlineProblem: error.message };
    // Each `send` logs its own cause. The visitor is told only that it failed.
    return { notice: 'failed' };
  }
}
