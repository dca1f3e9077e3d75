'use client';

import {
  useEffect,
  useRef,
  useState,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { Icon } from './icon';

interface Props {
  text: { menu: string; open: string; close: string };
  children: ReactNode;
}

const iconButton = '-mr-2.5 grid size-11 cursor-pointer place-items-center';

/** A slide-out panel. The browser's modal dialog holds focus, closes on Escape and gives focus back. */
export function MobileMenu({ text, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);

  useEffect(() => {
    const close = (): void => dialog.current?.close();
    window.addEventListener('popstate', close);
    return () => window.removeEventListener('popstate', close);
  }, []);

  function closeOnChoice({ target, currentTarget }: MouseEvent<HTMLDialogElement>): void {
    const onBackdrop = target === currentTarget;
    if (onBackdrop || (target as Element).closest('a, button')) currentTarget.close();
  }

  return (
    <>
      <button
        type="button"
        aria-label={text.open}
        aria-haspopup="dialog"
        aria-expanded={open}
        onClick={() => {
          dialog.current?.showModal();
          setOpen(true);
        }}
        className={`${iconButton} lg:hidden noscript:hidden`}
      >
        <Icon name="menu" className="size-6" />
      </button>
      <a href="#site-links" className="hidden py-3 noscript:max-lg:block">
        {text.menu}
      </a>
      <dialog
        ref={dialog}
        aria-label={text.menu}
        onClick={closeOnChoice}
        onClose={() => setOpen(false)}
        className="ml-auto h-dvh max-h-none w-[min(24rem,88vw)] max-w-none overscroll-contain border-l border-line bg-surface text-ink duration-200 backdrop:bg-black/60 motion-safe:transition-[translate] starting:translate-x-full"
      >
        <div className="flex min-h-full flex-col px-5 pb-6 sm:px-8">
          <div className="flex h-18 shrink-0 items-center justify-between">
            <span className="type-label text-muted">{text.menu}</span>
            <button type="button" aria-label={text.close} className={iconButton}>
              <Icon name="close" className="size-5" />
            </button>
          </div>
          {children}
        </div>
      </dialog>
    </>
  );
}
