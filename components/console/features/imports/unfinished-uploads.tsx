import { useQuery } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import {
  discardUpload,
  findUpload,
  rememberedUploads,
} from '@/components/console/kit/files/remembered-uploads';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { createApi, type Api } from '@/lib/api/client';

interface Unfinished {
  id: string;
  filename: string;
  share: number;
}

async function unfinishedIn(api: Api, missionId: string): Promise<Unfinished[]> {
  const unfinished: Unfinished[] = [];
  for (const { id, filename, ...about } of rememberedUploads()) {
    if (!filename || about.missionId !== missionId) continue;
    const upload = await findUpload(api, id);
    if (upload) unfinished.push({ id, filename, share: upload.arrived.length / upload.parts });
  }
  return unfinished;
}

/** Names the files whose sending was cut short. A browser cannot open one again until it is chosen. */
export function UnfinishedUploads({ missionId }: { missionId: string }): ReactElement {
  const t = useTranslations('drop.unfinished');
  const api = createApi(useLocale());
  const { data = [], refetch } = useQuery({
    queryKey: ['unfinished-uploads', missionId],
    queryFn: () => unfinishedIn(api, missionId),
    gcTime: 0,
  });

  function discard(id: string): void {
    discardUpload(api, id);
    void refetch();
  }

  return (
    <>
      {data.map(({ id, filename, share }) => (
        <Notice key={id}>
          <span className="mr-3 wrap-anywhere">{t('text', { filename, share })}</span>
          <Button size="sm" aria-label={t('discardOf', { filename })} onClick={() => discard(id)}>
            {t('discard')}
          </Button>
        </Notice>
      ))}
    </>
  );
}
