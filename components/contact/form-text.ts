import type { FieldProblem } from '@/lib/enquiries/field-problem';
import { enquiryLimits, type EnquiryField, type EnquirySource } from '@/lib/enquiries/limits';
import { messagesIn, translator, type Messages } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { fieldsOf } from './form-state';

type Problems = { invalid: string } & Partial<Record<FieldProblem, string>>;

export type FormText = Omit<Messages['contact']['form'], 'problems'> &
  Partial<Record<EnquiryField | `${EnquiryField}Hint` | 'area', string>> & {
    problems: Partial<Record<EnquiryField, Problems>>;
  };

/** The form's words, finished on the server so that the browser needs no translation library. */
export function formText(locale: Locale, source?: EnquirySource): FormText {
  const t = translator(locale);
  const {
    contact: { form },
    requestSurvey,
  } = messagesIn(locale);
  const { missing, ...labels } = requestSurvey.form;
  const problems = (field: EnquiryField): Problems => ({
    ...form.problems[field],
    'too-long': t('contact.form.problems.tooLong', { limit: enquiryLimits[field] }),
  });
  return {
    ...form,
    ...(source === 'survey-request' && {
      ...labels,
      notices: { ...form.notices, missing: { ...form.notices.missing, text: missing } },
    }),
    problems: Object.fromEntries(
      fieldsOf(source ?? 'contact').map((field) => [field, problems(field)]),
    ),
  };
}
