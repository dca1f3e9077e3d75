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
import { hectares } from '@/lib/geo/hectares';
import type { Locale } from '@/lib/i18n/routing';
import { attempt, fieldsOf, isEmpty, readTyped, recheck, type FormState } from './form-state';
import type { FormText } from './form-text';
import { postEnquiry } from './post-enquiry';
import { useEnquiryDraft } from './use-draft';

export function Problem({ children }: { children: string }): ReactElement {
  return (
    <p className="flex gap-2 font-medium text-fault">
      <Icon name="notice" className="mt-0.5 size-4" />
      {children}
    </p>
  );
}

interface FieldProps {
  name: EnquiryField;
  label?: string;
  hint?: string;
  problem?: string;
  defaultValue?: string;
  readOnly: boolean;
  /** It belongs to a survey request, which needs only a name and an address. */
  brief: boolean;
}

function Field({
  name,
  label,
  hint,
  problem,
  defaultValue,
  readOnly,
  brief,
}: FieldProps): ReactElement {
  const id = `enquiry-${name}`;
  const kind = name === 'phone' ? 'tel' : name;
  const control = {
    id,
    name,
    defaultValue,
    readOnly,
    required: !brief || name === 'name' || name === 'email',
    'aria-invalid': problem ? true : undefined,
    'aria-describedby': problem || hint ? `${id}-note` : undefined,
    className:
      'mt-2 block w-full rounded-sm border border-edge bg-surface px-3.5 py-3 outline-offset-0 aria-invalid:border-fault',
  };
  return (
    // A rule parts where the field is from who is asking.
    <div className={clsx(brief && name === 'name' && 'mt-3 border-t border-line pt-7')}>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {name === 'message' || name === 'place' ? (
        <textarea rows={brief ? 3 : 7} {...control} />
      ) : (
        <input type={name === 'name' ? 'text' : kind} autoComplete={kind} {...control} />
      )}
      <div id={`${id}-note`} className="text-sm *:mt-2">
        {problem && <Problem>{problem}</Problem>}
        {hint && <p className="text-muted">{hint}</p>}
      </div>
    </div>
  );
}

interface NoticeProps {
  state: FormState;
  text: FormText;
  locale: Locale;
  /** After a full page load, focus is what brings the notice into view and has it read out. */
  autoFocus: boolean;
  /** Other ways to reach the company, shown when sending fails. */
  otherWays: ReactNode;
  ref: Ref<HTMLDivElement>;
}

/** Both live regions are always present, since a screen reader may miss one that arrives filled. */
function FormNotice({ state, text, locale, autoFocus, otherWays, ref }: NoticeProps): ReactElement {
  const { notice, reference, areaM2, problems } = state;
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
        {areaM2 && (
          <p className="mt-2 text-sm">{text.area?.replace('{ha}', hectares(areaM2, locale))}</p>
        )}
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

export interface EnquiryFormProps {
  source: EnquirySource;
  locale: Locale;
  text: FormText;
  /** Other ways to reach the company, shown when sending fails. */
  otherWays?: ReactNode;
  /** Takes the form when the browser runs no JavaScript. */
  action: (previous: FormState, form: FormData) => Promise<FormState>;
  /** What a survey request asks before the text fields. */
  before?: (state: FormState, sending: boolean) => ReactNode;
  /** Waits for that part, and says whether the form may go. */
  ready?: () => Promise<boolean>;
}

export function EnquiryForm({
  source,
  locale,
  text,
  otherWays,
  action,
  before,
  ready,
}: EnquiryFormProps): ReactElement {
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
    const { currentTarget } = event;
    // A second Enter finds the fields empty, and must leave the reference standing.
    if (sending || (state.notice === 'sent' && isEmpty(readTyped(new FormData(currentTarget)))))
      return;
    if (ready) {
      setSending(true);
      if (!(await ready())) return show({});
    }
    const typed = readTyped(new FormData(currentTarget));
    const outcome = await attempt(typed, () => {
      setSending(true);
      setBrowserState({});
      return postEnquiry(typed, { key: draft.idempotencyKey(), locale });
    });
    if (outcome.notice === 'sent') draft.discard();
    show(outcome);
  }

  /** A notice goes once it is no longer about what the form holds. */
  function dropOutdated({ currentTarget }: { currentTarget: HTMLFormElement }): void {
    if (state.problems || state.notice === 'sent')
      setBrowserState(recheck(state, readTyped(new FormData(currentTarget))));
  }

  function problemAt(field: EnquiryField): string | undefined {
    const problem = state.problems?.[field];
    const words = text.problems[field];
    return problem ? (words?.[problem] ?? words?.invalid) : undefined;
  }

  return (
    <form
      ref={form}
      action={formAction}
      onSubmit={submit}
      onInput={dropOutdated}
      noValidate
      className="flex flex-col"
    >
      <div className="mb-6 grid gap-5">
        {before?.({ ...state, typed: serverState.typed }, sending)}
        {fieldsOf(source).map((field) => (
          <Field
            key={field}
            name={field}
            label={text[field]}
            hint={text[`${field}Hint`]}
            problem={problemAt(field)}
            defaultValue={serverState.typed?.[field]}
            readOnly={sending}
            brief={source === 'survey-request'}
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
        locale={locale}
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
