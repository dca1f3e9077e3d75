import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useRef, useState, type ReactElement } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-error-text';
import { ProgressBar } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { saveFile } from '@/components/ui/save-file';
import { apiAddress } from '@/lib/api/client';
import { checksumOf, fetchInParts } from '@/lib/api/fetch-in-parts';
import type { Pack } from '@/lib/records/schemas/pack';

/** Fetches a pack in parts, and saves it only if it matches its checksum. */
export function PackDownload({ pack }: { pack: Pack }): ReactElement {
  const t = useTranslations('packs.download');
  const locale = useLocale();
  const explain = useErrorText();
  const { id, number, sizeBytes } = pack;
  const parts = useRef<Blob[]>([]);
  // The mutation's own `isPending` comes a moment late, which lets a double tap through.
  const underWay = useRef(false);
  const [share, setShare] = useState(0);
  const { mutate, isPending, isSuccess, error } = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const address = apiAddress('GET /packs/{id}/download', { params: { id } });
      const download = { locale, address, sizeBytes, parts: parts.current, onProgress: setShare };
      const zip = await fetchInParts(download);
      parts.current = [];
      if ((await checksumOf(zip)) !== pack.sha256) throw new Error(t('damaged'));
      saveFile(new File([zip], pack.filename, { type: 'application/zip' }));
    },
    onSettled: () => void (underWay.current = false),
  });

  function start(): void {
    if (underWay.current) return;
    underWay.current = true;
    mutate();
  }

  return (
    <>
      <Button size="sm" aria-disabled={isPending} onClick={start}>
        <Download aria-hidden />
        {t('button', { number })}
      </Button>
      {isPending && <ProgressBar label={t('progress', { number })} value={share} />}
      {isSuccess && <Notice tone="ok">{t('saved')}</Notice>}
      {error && (
        <Notice tone="fault">
          {explain(error)} {share > 0 && share < 1 && t('resumes')}
        </Notice>
      )}
    </>
  );
}

/** Says which of these packs a file is, if any. The file stays on the device. */
export function CheckCopy({ packs }: { packs: Pack[] }): ReactElement {
  const t = useTranslations('packs.check');
  const chooser = useRef<HTMLInputElement>(null);
  const check = useMutation({
    networkMode: 'always',
    mutationFn: (file: File) => checksumOf(file),
  });
  const name = check.variables?.name ?? '';
  const match = packs.find(({ sha256 }) => sha256 === check.data);

  return (
    <div className="grid gap-2 p-4">
      <input
        ref={chooser}
        type="file"
        hidden
        aria-label={t('button')}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) check.mutate(file);
          currentTarget.value = '';
        }}
      />
      <Button size="sm" onClick={() => chooser.current?.click()}>
        {t(check.isPending ? 'checking' : 'button')}
      </Button>
      <p className="text-xs leading-relaxed text-muted">{t('hint')}</p>
      {match && (
        <Notice tone="ok">
          {t('same', { name, number: match.number })} {match.superseded && t('superseded')}
        </Notice>
      )}
      {check.isSuccess && !match && <Notice tone="fault">{t('different', { name })}</Notice>}
      {check.isError && <Notice tone="fault">{t('unreadable', { name })}</Notice>}
    </div>
  );
}
