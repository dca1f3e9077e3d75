'use client';

import { clsx } from 'clsx';
import {
  useActionState,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
  type Ref,
  type SubmitEvent,
} from 'react';
import { flushSync } from 'react-dom';
import { Icon } from '@/components/site/icon';
import { Button } from '@/components/ui/button';
import type { EnquiryField, EnquirySource } from '@/lib/enquiries/limits';
import type { Locale } from '@/lib/i18n/routing';
import { attempt, fields, readTyped, recheck, type FormState } from './form-state';
import type { FormText } from './form-text';
import { postEnquiry } from './post-enquiry';
import { useEnquiryDraft } from './use-draft';

interface FieldProps {
  name: EnquiryField;
  label: string;
  hint?: string;
  problem?: string;
  defaultValue?: string;
  readOnly: boolean;
}

function Field({ name, label, hint, problem, defaultValue, readOnly }: FieldProps): ReactElement {
  const id = `enquiry-${name}`;
  const control = {
    id,
    name,
    defaultValue,
    readOnly,
    required: true,
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem || hint ? `${id}-note` : undefined,
    className:
      'mt-2 block w-full rounded-sm border border-edge bg-surface px-3.5 py-3 outline-offset-0 aria-invalid:border-fault',
  };
  return (
    <div>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {name === 'message' ? (
        <textarea rows={7} {...control} />
      ) : (
        <input type={name === 'email' ? 'email' : 'text'} autoComplete={name} {...control} />
      )}
      <div id={`${id}-note`} className="text-sm *:mt-2">
        {problem && (
          <p className="flex gap-2 font-medium text-fault">
            <Icon name="notice" className="mt-0.5 size-4" />
            {problem}
          </p>
        )}
        {hint && <p className="text-muted">{hint}</p>}
      </div>
    </div>
  );
}

interface NoticeProps {
  state: FormState;
  text: FormText;
  /** After a full page load, focus is what brings the notice into view and has it read out. */
  autoFocus: boolean;
  /** Other ways to reach the company, shown when sending fails. */
  otherWays: ReactNode;
  ref: Ref<HTMLDivElement>;
}

/** Both live regions are always present, since a screen reader may miss one that arrives filled. */
function FormNotice({ state, text, autoFocus, otherWays, ref }: NoticeProps): ReactElement {
  const { notice, reference, problems } = state;
  const sent = notice === 'sent';
  const box = notice && (
    <div
      tabIndex={-1}
      autoFocus={autoFocus}
      className={clsx(
        'mb-6 flex gap-3 border-l-2 p-4 outline-none',
        sent ? 'border-ok bg-ok/8' : 'border-fault bg-fault/8',
      )}
    >
      <Icon
        name={sent ? 'check' : 'notice'}
        className={clsx('mt-0.5 size-5', sent ? 'text-ok' : 'text-fault')}
      />
      <div>
        <p className="font-semibold">{text.notices[notice].title}</p>
        <p>{text.notices[notice].text}</p>
        {notice === 'failed' && otherWays}
        {reference && (
          <p className="mt-2 text-sm">
            {text.reference}{' '}
            <strong className="font-semibold tracking-wide select-all">{reference}</strong>
          </p>
        )}
      </div>
    </div>
  );
  return (
    // Errors are summed up above the fields, so that a phone shows both. The rest go by the button.
    <div ref={ref} className={clsx('scroll-mt-4 scroll-mb-16', problems && 'order-first')}>
      <div role="status">{sent && box}</div>
      <div role="alert">{!sent && box}</div>
    </div>
  );
}

interface Props {
  source: EnquirySource;
  locale: Locale;
  text: FormText;
  /** Other ways to reach the company, shown when sending fails. */
  otherWays?: ReactNode;
  /** Takes the form when the browser runs no JavaScript. */
  action: (previous: FormState, form: FormData) => Promise<FormState>;
}

export function EnquiryForm({ source, locale, text, otherWays, action }: Props): ReactElement {
  const [serverState, formAction] = useActionState(action, {});
  const [browserState, setBrowserState] = useState<FormState>();
  const [sending, setSending] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const notice = useRef<HTMLDivElement>(null);
  const draft = useEnquiryDraft(source, form, serverState.notice === 'sent');
  const state = browserState ?? serverState;

  /** Brings the notice on screen, and puts focus where the visitor goes next. */
  function show(outcome: FormState): void {
    flushSync(() => {
      setSending(false);
      setBrowserState(outcome);
    });
    // The first field in error comes before the button, which lost focus when it was disabled.
    const next = form.current?.querySelector<HTMLElement>('[aria-invalid], [type=submit]');
    next?.focus();
    notice.current?.scrollIntoView({ block: 'nearest' });
  }

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (sending) return;
    const typed = readTyped(new FormData(event.currentTarget));
    const outcome = await attempt(typed, () => {
      setSending(true);
      setBrowserState({});
      return postEnquiry({ ...typed, source }, { key: draft.idempotencyKey(), locale });
    });
    if (outcome.notice === 'sent') draft.discard();
    show(outcome);
  }

  function dropCorrected({ currentTarget }: { currentTarget: HTMLFormElement }): void {
    if (state.problems) setBrowserState(recheck(state, readTyped(new FormData(currentTarget))));
  }

  function problemAt(field: EnquiryField): string | undefined {
    const problem = state.problems?.[field];
    return problem ? (text.problems[field][problem] ?? text.problems[field].invalid) : undefined;
  }

  return (
    <form
      ref={form}
      action={formAction}
      onSubmit={submit}
      onInput={dropCorrected}
      noValidate
      className="flex flex-col"
    >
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
      <FormNotice
        ref={notice}
        otherWays={otherWays}
        state={state}
        text={text}
        autoFocus={!browserState}
      />
      <Button
        type="submit"
        variant="primary"
        size="lg"
        disabled={sending}
        className="min-w-48 sm:self-start"
      >
        {sending ? text.sending : text.submit[source]}
      </Button>
    </form>
  );
}
