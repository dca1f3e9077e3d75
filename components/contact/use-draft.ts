import { useEffect, useRef, type RefObject } from 'react';
import type { EnquiryField, EnquirySource } from '@/lib/enquiries/limits';
import { newIdempotencyKey } from './post-enquiry';

/** What a form holds, and the idempotency key of an attempt whose answer never came. */
type EnquiryDraft = Partial<Record<EnquiryField | 'outline' | 'key', string>>;

// Session storage belongs to one tab, is shared by both languages, and ends when the tab is closed.
const storageName = (source: EnquirySource): string => `enquiry-draft:${source}`;

/** Null if this tab has kept nothing for the form. After a message is sent the draft is empty. */
function readDraft(source: EnquirySource): EnquiryDraft | null {
  try {
    return JSON.parse(sessionStorage.getItem(storageName(source)) ?? 'null');
  } catch {
    return null;
  }
}

export function writeDraft(source: EnquirySource, draft: EnquiryDraft): void {
  try {
    sessionStorage.setItem(storageName(source), JSON.stringify(draft));
  } catch {
    // The browser forbids storage, or it is full. The form works without a draft.
  }
}

interface DraftKeeper {
  /** Stays the same until a success, so that a retry after a lost answer is the same enquiry. */
  idempotencyKey(): string;
  /** Empties the fields and the draft. */
  discard(): void;
}

const controlsOf = (form: HTMLFormElement): HTMLInputElement[] => [
  ...form.querySelectorAll<HTMLInputElement>('[id^=enquiry-][name]'),
];

/** The event tells a control that draws its value, as the outline does. */
function fill(control: HTMLInputElement, value: string): void {
  control.value = value;
  control.dispatchEvent(new Event('fill'));
}

function save(source: EnquirySource, form: HTMLFormElement, key: string | undefined): void {
  const typed = controlsOf(form).map(({ name, value }) => [name, value]);
  writeDraft(source, { ...Object.fromEntries(typed), key });
}

/** How this page was reached: `navigate`, `reload` or `back_forward`. */
function arrival(): string | undefined {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type;
}

/**
 * Keeps a form's text in this tab until it is sent.
 * `sentWithoutScript` says that this page is the answer to a form sent before its scripts arrived.
 */
export function useEnquiryDraft(
  source: EnquirySource,
  formRef: RefObject<HTMLFormElement | null>,
  sentWithoutScript: boolean,
): DraftKeeper {
  const key = useRef<string>(undefined);

  useEffect(() => {
    const form = formRef.current;
    if (!form) return;
    const restore = (keeps: (control: HTMLInputElement) => boolean): void => {
      const draft = readDraft(source);
      if (draft) {
        key.current = draft.key;
        for (const control of controlsOf(form))
          if (!keeps(control)) fill(control, draft[control.name as 'name'] ?? '');
      }
    };
    const keep = (): void => save(source, form, key.current);

    // On Back, a browser fills the fields as they were at that point in the history. The text may
    // have been changed or sent since, so the draft wins, except where the visitor is typing now.
    const cameBack = arrival() === 'back_forward';
    const typedEarly = (control: HTMLInputElement): boolean =>
      control.value !== '' && (!cameBack || control === document.activeElement);
    if (sentWithoutScript && arrival() === 'navigate') writeDraft(source, {});
    restore(typedEarly);
    if (controlsOf(form).some(({ value }) => value)) keep();

    // Chromium does that filling as late as the end of loading, and reports it as input.
    const onInput = (): void => {
      if (!cameBack || document.readyState === 'complete' || form.matches(':focus-within')) keep();
    };
    const onShow = ({ persisted }: PageTransitionEvent): void => {
      if (persisted) restore(() => false);
      else if (cameBack) restore(typedEarly);
    };
    const listening = new AbortController();
    form.addEventListener('input', onInput, { signal: listening.signal });
    window.addEventListener('pageshow', onShow, { signal: listening.signal });
    return () => listening.abort();
  }, [source, formRef, sentWithoutScript]);

  return {
    idempotencyKey() {
      key.current ??= newIdempotencyKey();
      if (formRef.current) save(source, formRef.current, key.current);
      return key.current;
    },
    discard() {
      key.current = undefined;
      writeDraft(source, {});
      if (formRef.current) for (const control of controlsOf(formRef.current)) fill(control, '');
    },
  };
}
