import { clsx } from 'clsx';
import { FileUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactElement, type ReactNode } from 'react';
import {
  FilePicker,
  FolderPicker,
  useDroppedFiles,
} from '@/components/console/kit/files/choose-files';
import { useEarlyChoice } from '@/components/console/kit/forms/fields';
import { limits, logLimits } from '@/lib/formats/limits';
import { layerLimits } from '@/lib/records/layer-vocabulary';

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
        {size !== 'more' && <FolderPicker onFiles={onFiles}>{t('chooseFolder')}</FolderPicker>}
        {children}
      </div>
      {isRoomy && (
        <p className="max-w-xl text-xs text-muted">
          {t('formats', {
            megabytes: limits.megabytes,
            logMegabytes: logLimits.megabytes,
            gigabytes: layerLimits.gigabytes,
          })}
        </p>
      )}
    </div>
  );
}
