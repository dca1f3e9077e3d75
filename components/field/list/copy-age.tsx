import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { useAgo } from '@/components/field/controls';
import { hasRoom, photosToFetch } from '@/components/field/link/fetch-photos';
import { useStored } from '@/components/field/store/use-stored';

/** How old the phone's copy is, and whether all of it is here. */
export function CopyAge({ listId, copiedAt }: { listId: string; copiedAt: number }): ReactElement {
  const t = useTranslations('field.list');
  const ago = useAgo();
  const { installed } = useField();
  const missing = useStored(['photo', listId], () => photosToFetch(listId))?.length;
  const isFull = useStored(['photo'], hasRoom) === false;
  return (
    <p className="min-h-11 text-base leading-snug">
      <span className="block font-semibold">{t('copied', { ago: ago(copiedAt) })}</span>
      {missing !== undefined &&
        (missing > 0
          ? t(isFull ? 'noRoom' : 'photosMissing', { count: missing })
          : t(installed ? 'ready' : 'notReady'))}
    </p>
  );
}
