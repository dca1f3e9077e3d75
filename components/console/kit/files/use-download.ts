import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import { useMemo, useRef, useState } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { saveFile } from '@/components/ui/save-file';
import { DamagedDownloadError, FileDownload } from '@/lib/api/fetch-file';

interface Download {
  start(): void;
  isPending: boolean;
  isSaved: boolean;
  /** How much has arrived. It is null while the file is being made. */
  share: number | null;
  fault?: string;
}

/** Saves the file at an address, but only once all of it has arrived and matches its checksum. */
export function useDownload(address: string): Download {
  const t = useTranslations('console.download');
  const locale = useLocale();
  const explain = useErrorText();
  const download = useMemo(() => new FileDownload(locale, address), [locale, address]);
  // The mutation's own `isPending` comes a moment late, which lets a double tap through.
  const underWay = useRef(false);
  const [share, setShare] = useState<number | null>(null);
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: async () => saveFile(await download.fetch(setShare)),
    onSettled: () => void (underWay.current = false),
  });

  function faultOf(failure: Error): string {
    if (failure instanceof DamagedDownloadError) return t('damaged');
    return share ? `${explain(failure)} ${t('resumes')}` : explain(failure);
  }

  return {
    start() {
      if (underWay.current) return;
      underWay.current = true;
      if (share === 1) setShare(null);
      mutate();
    },
    isPending,
    isSaved: isSuccess,
    share,
    fault: error ? faultOf(error) : undefined,
  };
}
