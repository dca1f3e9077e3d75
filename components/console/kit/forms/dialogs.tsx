'use client';

import type { LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  Fragment,
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
  type ComponentProps,
  type FormEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { recall, remember, watchMemory } from '@/components/console/kit/data/tab-memory';
import { useSave } from '@/components/console/kit/data/use-save';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import { useFormDraft } from './use-draft';

interface DialogButtonProps extends ComponentProps<typeof Button> {
  icon?: LucideIcon;
  dialog: (close: () => void) => ReactNode;
  /** A name by which the tab remembers that the dialog is open, so that it is still open after a reload. */
  reopenAs?: string;
}

/** A button that mounts a dialog until the dialog closes itself. */
export function DialogButton({
  icon: Icon,
  dialog,
  reopenAs,
  children,
  ...button
}: DialogButtonProps): ReactElement {
  const [opened, setOpened] = useState(false);
  const remembered = useSyncExternalStore(
    watchMemory,
    () => reopenAs !== undefined && recall(`open:${reopenAs}`) === true,
    () => false,
  );
  function setOpen(open: boolean): void {
    setOpened(open);
    if (reopenAs) remember(`open:${reopenAs}`, open || undefined);
  }
  return (
    <>
      <Button size="sm" aria-haspopup="dialog" onClick={() => setOpen(true)} {...button}>
        {Icon && <Icon aria-hidden />}
        {children}
      </Button>
      {(opened || remembered) && dialog(() => setOpen(false))}
    </>
  );
}

interface ViewButtonProps extends Omit<DialogButtonProps, 'dialog'> {
  label: ReactNode;
  title: string;
  wide?: boolean;
}

/** A button whose dialog shows the children, and changes no record. */
export function ViewButton({
  label,
  title,
  wide,
  children,
  ...button
}: ViewButtonProps): ReactElement {
  const dialog = (close: () => void): ReactElement => (
    <Dialog title={title} wide={wide} onClose={close}>
      {children}
    </Dialog>
  );
  return (
    <DialogButton dialog={dialog} {...button}>
      {label}
    </DialogButton>
  );
}

/** Longer than the slowest double tap. */
const WAKE_MS = 700;

interface FormProps {
  /** It also names the change in the tray, and the form's draft. */
  title: string;
  submitLabel: string;
  /** `value` gives a field's trimmed text. Throw to refuse: the message is shown and what was typed stays. */
  onSubmit: (api: Api, value: (name: string) => string, form: FormData) => Promise<unknown>;
  /** Called on cancel, and after success. */
  onClose: () => void;
  /** Takes over the saving, so that the form need not wait for it. The draft stays until `send` succeeds. */
  saveInBackground?: (send: (api: Api) => Promise<void>, value: (name: string) => string) => void;
  /** The submit button wakes only after a moment. */
  deliberate?: boolean;
  /** Fields that a draft must not fill, such as a position that was just clicked on the map. */
  notFromDraft?: string[];
  children?: ReactNode;
}

/** A form that changes records, and keeps what is typed until that is saved. */
export function ActionForm({
  title,
  submitLabel,
  onSubmit,
  onClose,
  saveInBackground,
  deliberate = false,
  notFromDraft,
  children,
}: FormProps): ReactElement {
  const t = useTranslations('console');
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  const draft = useFormDraft(form, title, notFromDraft);
  const [starts, setStarts] = useState(0);
  const [awake, setAwake] = useState(!deliberate);
  useEffect(() => {
    const timer = setTimeout(() => setAwake(true), WAKE_MS);
    return () => clearTimeout(timer);
  }, []);

  // Fields are named as the API's members are, but for the two that make a position.
  const labelOf = (member: string): string | undefined => {
    const field = form?.elements.namedItem(/^(lat|lon)$/.test(member) ? 'position' : member);
    return (field as HTMLInputElement | null)?.labels?.[0]?.textContent;
  };
  const { save, saving, refusal, outdated } = useSave({ inline: true, labelOf });
  const sending = useRef(false);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (sending.current || !awake) return;
    // Spaces are no answer to a field that must be filled.
    for (const field of event.currentTarget.querySelectorAll<HTMLInputElement>('[required]'))
      if (!field.value.trim()) field.value = '';
    if (!event.currentTarget.reportValidity()) return;

    const typed = new FormData(event.currentTarget);
    const value = (name: string): string => String(typed.get(name) ?? '').trim();
    const send = async (api: Api): Promise<void> => {
      await onSubmit(api, value, typed);
      draft.forget();
    };
    sending.current = true;
    if (saveInBackground) return saveInBackground(send, value);
    const saved = await save(title, send);
    sending.current = false;
    if (saved) onClose();
  }

  function startAfresh(): void {
    draft.discard();
    setStarts(starts + 1);
    form?.closest('dialog')?.focus();
  }

  return (
    <form
      ref={setForm}
      className="grid gap-4 text-sm"
      onInput={({ target }) => draft.keep(target)}
      onSubmit={submit}
    >
      {draft.restored && (
        <Notice>
          {t('saves.draft')}{' '}
          <button type="button" className="cursor-pointer text-link" onClick={startAfresh}>
            {t('saves.discard')}
          </button>
        </Notice>
      )}
      <Fragment key={starts}>{children}</Fragment>
      <div className="flex flex-wrap justify-end gap-2">
        <Button variant="quiet" onClick={onClose}>
          {t('common.cancel')}
        </Button>
        <Button type="submit" variant="primary" aria-disabled={saving || !awake}>
          {saving ? t('common.saving') : submitLabel}
        </Button>
      </div>
      {refusal && (
        <div ref={scrollTo}>
          <Notice tone="fault">
            {refusal} {outdated && t('saves.reopen')}
          </Notice>
        </div>
      )}
    </form>
  );
}

const scrollTo = (element: HTMLElement | null): void =>
  void element?.scrollIntoView?.({ block: 'nearest' });

/** A dialog that asks for something, or only for confirmation, and then changes records. */
export function FormDialog(form: FormProps): ReactElement {
  return (
    <Dialog title={form.title} onClose={form.onClose}>
      <ActionForm {...form} />
    </Dialog>
  );
}

export type ButtonLook = Pick<
  DialogButtonProps,
  'icon' | 'size' | 'variant' | 'className' | 'aria-label' | 'aria-disabled' | 'reopenAs'
>;

interface FormButtonProps extends ButtonLook, Omit<FormProps, 'onClose' | 'saveInBackground'> {
  label: string;
}

/** A button that opens a `FormDialog`, for a form with no state of its own. */
export function FormButton({
  label,
  title,
  submitLabel,
  onSubmit,
  deliberate,
  notFromDraft,
  children,
  ...button
}: FormButtonProps): ReactElement {
  const form = { title, submitLabel, onSubmit, deliberate, notFromDraft, children };
  return (
    <DialogButton dialog={(close) => <FormDialog {...form} onClose={close} />} {...button}>
      {label}
    </DialogButton>
  );
}
