import { ArrowLeft, Check, CircleAlert, CloudUpload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { useField, type Toast } from './context';
import { Button, mainButton, plainButton } from './controls';
import { goBack, usePlace } from './use-place';

const pinned = 'fixed inset-x-0 mx-auto max-w-lg border-t-2 border-ink bg-surface';

/** A screen's main button, which stays just above the bottom bar. It comes last on its screen. */
export function ActionBar({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="h-16">
      <div className={`${pinned} bottom-18 z-30 grid grid-cols-1 gap-2 p-2 pb-0.5`}>{children}</div>
    </div>
  );
}

/** Under the thumb on every screen: the way back, and how many findings are waiting. */
export function BottomBar({ toast }: { toast: Toast | null }): ReactElement {
  const t = useTranslations('field');
  const { waiting } = useField();
  const place = usePlace();
  const count = waiting.length;
  const refused = waiting.filter(({ refusal }) => refusal).length;
  const Icon = count === 0 ? Check : refused > 0 ? CircleAlert : CloudUpload;
  return (
    <footer className={`${pinned} bottom-0 z-20`}>
      <p
        role="status"
        className="pointer-events-none absolute inset-x-8 bottom-40 rounded-md bg-ink text-center font-semibold text-surface not-empty:p-3"
      >
        {toast?.place === place && toast.text}
      </p>
      <div className="grid grid-cols-[auto_1fr] gap-2 p-2">
        <Button aria-disabled={place === ''} onClick={place === '' ? undefined : goBack}>
          <ArrowLeft aria-hidden />
          {t('back')}
        </Button>
        <a href="#unsent" className={count > 0 ? mainButton : plainButton}>
          <Icon aria-hidden />
          <span aria-live="polite">{t('waiting', { count, refused })}</span>
        </a>
      </div>
    </footer>
  );
}
