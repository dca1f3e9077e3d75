'use client';

import { Printer } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';

function missingImages(): HTMLImageElement[] {
  return [...document.images].filter(({ complete, naturalWidth }) => !complete || !naturalWidth);
}

/** Waits for every image, and asks again for those that failed. */
async function loadImages(): Promise<void> {
  const loading = missingImages().map(
    (image) =>
      new Promise((settle) => {
        image.onload = image.onerror = settle;
        if (image.complete) image.setAttribute('src', image.src);
      }),
  );
  await Promise.all(loading);
}

/** The sheet's buttons. Its Print waits for the pictures, and a sheet printed without them says so. */
export function SheetToolbar({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('digSheets.sheet.printing');
  const [missing, setMissing] = useState(0);
  const [step, setStep] = useState<'idle' | 'waiting' | 'failed'>('idle');

  useEffect(() => {
    const count = (): void => setMissing(missingImages().length);
    const stop = new AbortController();
    const { signal } = stop;
    // The browser's own Print cannot be made to wait.
    window.addEventListener('beforeprint', () => flushSync(count), { signal });
    document.addEventListener('load', count, { capture: true, signal });
    document.addEventListener('error', count, { capture: true, signal });
    return () => stop.abort();
  }, []);

  async function print(): Promise<void> {
    if (step === 'waiting') return;
    setStep('waiting');
    await loadImages();
    const { length } = missingImages();
    // A team must get its sheet even if a picture never comes, so a second press prints anyway.
    const holdsBack = length > 0 && step !== 'failed';
    flushSync(() => {
      setMissing(length);
      setStep(holdsBack ? 'failed' : 'idle');
    });
    if (!holdsBack) window.print();
  }

  return (
    <>
      <div className="flex flex-wrap justify-between gap-2 px-2 print:hidden">
        {children}
        <Button size="sm" variant="primary" aria-disabled={step === 'waiting'} onClick={print}>
          <Printer aria-hidden />
          {t(step === 'waiting' ? 'waiting' : 'print')}
        </Button>
      </div>
      {missing > 0 && (
        <p role={step === 'failed' ? 'alert' : undefined} className="px-2 text-sm font-semibold">
          {t('missing', { count: missing })}{' '}
          {step === 'failed' && <span className="print:hidden">{t('again')}</span>}
        </p>
      )}
    </>
  );
}
