'use client';

import {
  useActionState,
  useEffect,
  useRef,
  useState,
  type ReactElement,
  type SubmitEvent,
} from 'react';
import { Button } from '@/components/ui/button';
import type { EnquiryField, EnquirySource } from '@/lib/enquiries/limits';
import type { Locale } from '@/lib/i18n/routing';
import { Field } from './field';
import { FormNotice } from './form-notice';
import { attempt, fields, readTyped, type FormState } from './form-state';
import type { FormText } from './form-text';
import { newIdempotencyKey, postEnquiry } from './post-enquiry';

interface Props {
  source: EnquirySource;
  locale: Locale;
  text: FormText;
  /** Takes the form when the browser runs no JavaScript. */
  action: (previous: FormState, form: FormData) => Promise<FormState>;
}

export function EnquiryForm({ source, locale, text, action }: Props): ReactElement {
  const [serverState, formAction] = useActionState(action, {});
  const [browserState, setBrowserState] = useState<FormState>();
  const [sending, setSending] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  // Kept until a success, so that a retry after a lost answer is the same enquiry.
  const key = useRef<string>(null);
  const state = browserState ?? serverState;

  // Disabling the button drops focus, so each outcome puts it where the visitor goes next.
  useEffect(() => {
    if (!browserState?.notice) return;
    const find = (selector: string): HTMLElement | null | undefined =>
      form.current?.querySelector<HTMLElement>(selector);
    (find('[aria-invalid]') ?? find('[type=submit]'))?.focus();
  }, [browserState]);

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (sending) return;
    const element = event.currentTarget;
    const typed = readTyped(new FormData(element));
    const outcome = await attempt(typed, () => {
      setSending(true);
      setBrowserState({});
      key.current ??= newIdempotencyKey();
      return postEnquiry({ ...typed, source }, { key: key.current, locale });
    });
    if (outcome.notice === 'sent') {
      key.current = null;
      for (const control of element.querySelectorAll<HTMLInputElement>('[required]'))
        control.value = '';
    }
    setSending(false);
    setBrowserState(outcome);
  }

  function problemAt(field: EnquiryField): string | undefined {
    const problem = state.problems?.[field];
    return problem ? (text.problems[field][problem] ?? text.problems[field].invalid) : undefined;
  }

  return (
    <form ref={form} action={formAction} onSubmit={submit} noValidate>
      <div className="mb-6 grid gap-5">
        {fields.map((field) => (
          <Field
            key={field}
            name={field}
            label={text[field]}
            hint={field === 'message' ? text.messageHint : undefined}
            problem={problemAt(field)}
            defaultValue={serverState.typed?.[field]}
            readOnly={sending}
          />
        ))}
      </div>
      {/* No person sees this field, so what fills it in is filed as spam. */}
      <label hidden>
        {text.honeypot}
        <input name="website" tabIndex={-1} autoComplete="off" />
      </label>
      <input type="hidden" name="source" value={source} />
      <input type="hidden" name="locale" value={locale} />
      <FormNotice state={state} text={text} autoFocus={!browserState} />
      <Button
        type="submit"
        variant="primary"
        size="lg"
        disabled={sending}
        className="min-w-48 max-sm:w-full"
      >
        {sending ? text.sending : text.submit[source]}
      </Button>
    </form>
  );
}
