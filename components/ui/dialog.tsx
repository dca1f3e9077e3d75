'use client';

import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useId, useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { Button } from './button';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that is open for as long as it is mounted. The browser holds the focus and gives it back. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactElement {
  const t = useTranslations('console.common');
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog
      ?.querySelector<HTMLElement>(
        'input:is([type=text], [type=email], :not([type]), :checked), textarea',
      )
      ?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-labelledby={id}
      // Strict Mode closes and reopens it at once, and the event comes later.
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
      className={clsx(
        'm-auto max-h-[calc(100dvh-1.5rem)] w-[calc(100vw-1.5rem)] scroll-pt-16 rounded-md border border-edge bg-surface text-left font-normal whitespace-normal text-ink shadow-2xl backdrop:bg-black/70',
        wide ? 'max-w-4xl' : 'max-w-lg',
      )}
    >
      <div className="sticky top-0 z-20 flex items-center justify-between gap-3 border-b border-line bg-surface py-2 pr-2 pl-4 sm:pl-5">
        <h2 id={id} className="min-w-0 text-base font-semibold wrap-anywhere">
          {title}
        </h2>
        <Button variant="quiet" aria-label={t('close')} onClick={onClose}>
          <X aria-hidden />
        </Button>
      </div>
      <div className="p-4 sm:p-5">{children}</div>
    </dialog>
  );
}
