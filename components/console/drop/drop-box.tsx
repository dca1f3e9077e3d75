'use client';

import { clsx } from 'clsx';
import { FileUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { FilePicker } from '@/components/console/file-picker';
import { useDroppedFiles } from '@/components/console/use-dropped-files';
import { useEarlyChoice } from '@/components/console/use-early-choice';
import { limits } from '@/lib/formats/limits';

interface DropBoxProps {
  /** `more` is the slim box under files that are already in hand. */
  size: 'roomy' | 'compact' | 'more';
  onFiles(files: File[]): void;
  children?: ReactNode;
}

/** Takes files that are chosen, or dropped anywhere on the page or dialog that it is in. */
export function DropBox({ size, onFiles, children }: DropBoxProps): ReactElement {
  const t = useTranslations('drop.box');
  const box = useRef<HTMLDivElement>(null);
  const dragging = useDroppedFiles(onFiles, { box });
  useEarlyChoice(box);
  const isRoomy = size === 'roomy';

  return (
    <div
      ref={box}
      className={clsx(
        'flex items-center gap-2.5 rounded-md border border-dashed px-3 transition-colors',
        size === 'more' ? 'justify-between py-2' : 'flex-col text-center',
        { 'py-10': isRoomy, 'py-3': size === 'compact' },
        dragging ? 'border-accent bg-accent/10' : 'border-edge',
      )}
    >
      {isRoomy && <FileUp aria-hidden className="size-9 text-accent" strokeWidth={1.5} />}
      <p className={size === 'more' ? 'text-xs text-muted' : 'text-sm font-medium'}>
        {t(size === 'more' ? 'more' : 'title')}
      </p>
      {isRoomy && <p className="max-w-xl text-[0.8125rem] text-muted">{t('text')}</p>}
      <div className="flex shrink-0 flex-wrap justify-center gap-2">
        <FilePicker multiple primary={size !== 'more'} onFiles={onFiles}>
          {t(size === 'more' ? 'chooseMore' : 'choose')}
        </FilePicker>
        {children}
      </div>
      {isRoomy && (
        <p className="max-w-xl text-xs text-muted">
          {t('formats', { megabytes: limits.megabytes })}
        </p>
      )}
    </div>
  );
}
