import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { recall, remember, watchMemory } from '@/components/console/kit/data/tab-memory';

export const readDraftText = (name: string): string => recall<string>(`text:${name}`) ?? '';
export const writeDraftText = (name: string, text: string): void =>
  remember(`text:${name}`, text || undefined);

/** The text of a field that stands outside any form. It lasts until it is emptied or the tab closes. */
export function useDraftText(name: string): [string, (text: string) => void] {
  const text = useSyncExternalStore(
    watchMemory,
    () => readDraftText(name),
    () => '',
  );
  return [text, (typed) => writeDraftText(name, typed)];
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
type Typed = Record<string, string>;

/** Tick boxes grant things, so they start afresh each time. A radio button needs a value to be found by. */
function isKept(field: Field): boolean {
  if (field.type === 'radio') return field.hasAttribute('value');
  return Boolean(field.name) && !['checkbox', 'file', 'hidden', 'password'].includes(field.type);
}

/** Fills a field as typing would, so that one which React controls hears of it. */
function fill(field: Field, value: string): void {
  if (field.type === 'radio') return field.value === value ? field.click() : undefined;
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

interface FormDraft {
  /** The form opened with text from an earlier time. */
  restored: boolean;
  keep: (field: EventTarget) => void;
  /** For when it is saved. The form stays as it is, so that its buttons do not move. */
  forget: () => void;
  discard: () => void;
}

/**
 * Keeps what is typed into a form until it is saved. Only the fields that were changed are kept, so a
 * form that is opened again shows a colleague's newer values in the others.
 */
export function useFormDraft(
  form: HTMLFormElement | null,
  title: string,
  notFromDraft: string[] = [],
): FormDraft {
  const [name] = useState(() => `form:${globalThis.location?.pathname}:${title}`);
  const [earlier, setEarlier] = useState(() =>
    Object.entries(recall<Typed>(name) ?? {}).filter(([field]) => !notFromDraft.includes(field)),
  );

  const restore = useEffectEvent((radios: boolean) => {
    const values = new Map(earlier);
    for (const field of form?.querySelectorAll<Field>('input, textarea, select') ?? []) {
      const value = values.get(field.name);
      if (value !== undefined && isKept(field) && (field.type === 'radio') === radios)
        fill(field, value);
    }
  });
  // Radio buttons go first, since they decide which other fields there are.
  useEffect(() => {
    restore(true);
    const timer = setTimeout(() => restore(false));
    return () => clearTimeout(timer);
  }, [form]);

  return {
    restored: earlier.length > 0,
    keep: (target) => {
      const field = target as Field;
      if (isKept(field)) remember(name, { ...recall<Typed>(name), [field.name]: field.value });
    },
    forget: () => remember(name, undefined),
    discard: () => {
      remember(name, undefined);
      setEarlier([]);
    },
  };
}
