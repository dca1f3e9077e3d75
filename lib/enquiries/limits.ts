// The form loads this file in the browser, so it imports nothing.

export const enquiryLimits = { name: 200, email: 254, message: 5000, bodyBytes: 65_536 } as const;

export const enquirySources = ['contact', 'client-portal'] as const;
export type EnquirySource = (typeof enquirySources)[number];

export const enquiryStates = ['new', 'handled', 'spam'] as const;
export type EnquiryState = (typeof enquiryStates)[number];

export type EnquiryField = 'name' | 'email' | 'message';
export type FieldProblem = 'required' | 'too-long' | 'line-break' | 'not-an-address' | 'control';

const ADDRESS =
  /^[\p{L}\p{M}\p{N}!#$%&'’*+/=?^_`{|}~.-]+@(?:[\p{L}\p{M}\p{N}-]+\.)+[\p{L}\p{M}\p{N}-]{2,}$/u;

/** A field as it is kept: without outer spaces, and with one kind of line end. */
export function tidyField(value: string): string {
  return value.replace(/\r\n?/g, '\n').trim();
}

/** What is wrong with a field, if anything. The browser and the server both ask here. */
export function fieldProblem(field: EnquiryField, typed: string): FieldProblem | null {
  const value = tidyField(typed);
  if (!value) return 'required';
  if ([...value].length > enquiryLimits[field]) return 'too-long';
  if (field === 'email') return ADDRESS.test(value) ? null : 'not-an-address';
  if (field === 'name' && /[\n\v\f\x85\u2028\u2029]/.test(value)) return 'line-break';
  // PostgreSQL can store neither NUL nor half of a surrogate pair.
  const unfit = field === 'name' ? /(?!\t)[\p{Cc}\p{Cs}]/u : /[\0\p{Cs}]/u;
  return unfit.test(value) ? 'control' : null;
}
