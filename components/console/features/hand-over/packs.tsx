import { useMutation } from '@tanstack/react-query';
import { Check, Download, History, Package } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { useDownload } from '@/components/console/kit/files/use-download';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { Options } from '@/components/console/kit/forms/fields';
import { ProgressBar, Time } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { checksumOf } from '@/lib/api/checksum';
import { apiAddress } from '@/lib/api/client';
import { locales, toLocale } from '@/lib/i18n/routing';
import type { Pack } from '@/lib/records/schemas/pack';

function PackDownload({ pack }: { pack: Pack }): ReactElement {
  const t = useTranslations('packs.download');
  const { id, number } = pack;
  const address = apiAddress('GET /packs/{id}/download', { params: { id } });
  const { start, isPending, isSaved, share, fault } = useDownload(address);

  return (
    <>
      <Button size="sm" aria-disabled={isPending} onClick={start}>
        <Download aria-hidden />
        {t('button', { number })}
      </Button>
      {isPending && <ProgressBar label={t('progress', { number })} value={share ?? 0} />}
      {isSaved && <Notice tone="ok">{t('saved')}</Notice>}
      <FaultNotice error={fault} />
    </>
  );
}

/** Says which of these packs a file is, if any. The file stays on the device. */
function CheckCopy({ packs }: { packs: Pack[] }): ReactElement {
  const t = useTranslations('packs.check');
  const chooser = useRef<HTMLInputElement>(null);
  const check = useMutation({ mutationFn: (file: File) => checksumOf(file) });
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

const PACKS_ID = 'packs';

/** On a phone the list is below the map, where opening it would seem to do nothing. */
export function showPacks(): void {
  document.getElementById(PACKS_ID)?.scrollIntoView({ block: 'nearest' });
}

function IssuePack(): ReactElement {
  const t = useTranslations('packs');
  const locale = useLocale();
  const { id, status } = useWorkspace().mission;
  return (
    <FormButton
      variant="primary"
      size="md"
      icon={Package}
      label={t('issue.button')}
      title={`${t('issue.button')} · ${id}`}
      submitLabel={t('issue.submit')}
      deliberate
      onSubmit={(api, value) =>
        api('POST /missions/{id}/packs', {
          params: { id },
          body: { locale: toLocale(value('locale')) },
        })
      }
    >
      <p>{t('issue.text')}</p>
      {status !== 'COMPLETE' && <Notice>{t('issue.interim')}</Notice>}
      <Select name="locale" label={t('issue.language')} defaultValue={locale}>
        <Options values={locales} labelOf={(each) => t(`languages.${each}`)} />
      </Select>
    </FormButton>
  );
}

function PackRow({ pack }: { pack: Pack }): ReactElement {
  const t = useTranslations('packs');
  const { number, interim, superseded, voidedZones } = pack;
  return (
    <li className="grid gap-2 border-b border-line p-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold">{t(interim ? 'interimName' : 'name', { number })}</h2>
        {superseded ? (
          <Badge icon={<History aria-hidden />}>{t('superseded')}</Badge>
        ) : (
          <Badge tone="accent" icon={<Check aria-hidden />}>
            {t('current')}
          </Badge>
        )}
      </div>
      <p className="text-xs leading-relaxed wrap-anywhere text-muted">
        <Time value={pack.issuedAt} /> · {pack.issuedBy}
        <br />
        {t(`languages.${pack.locale}`)} · {t('size', { mb: Math.max(0.1, pack.sizeBytes / 1e6) })}
      </p>
      {voidedZones.length > 0 ? (
        <Notice tone="caution">{t('voided', { zones: voidedZones.join(', ') })}</Notice>
      ) : (
        superseded && <p className="text-xs">{t('supersededText')}</p>
      )}
      <p className="text-xs text-muted">
        {t('checksum')} <code className="block break-all select-all">{pack.sha256}</code>
      </p>
      <PackDownload pack={pack} />
    </li>
  );
}

/** The mission's packs, newest first. */
export function PacksList(): ReactElement {
  const t = useTranslations('packs');
  const { mission, canChange } = useWorkspace();
  const { data, error } = useApiQuery('GET /missions/{id}/packs', { params: { id: mission.id } });
  const packs = data?.items ?? [];
  const isLoaded = Boolean(data);
  useEffect(showPacks, [isLoaded]);
  return (
    <div
      id={PACKS_ID}
      className="relative grid min-h-0 scroll-mt-28 grid-cols-1 content-start overflow-y-auto text-sm"
    >
      {canChange && (
        <div className="grid border-b border-line p-4">
          <IssuePack />
        </div>
      )}
      <FaultNotice error={error} className="m-4" />
      {!data && !error && <p className="p-4 text-muted">{t('loading')}</p>}
      {data && packs.length === 0 && <Empty title={t('none')} text={t('noneText')} />}
      {packs.length > 0 && (
        <>
          <ul aria-label={t('label')}>
            {packs.map((pack) => (
              <PackRow key={pack.id} pack={pack} />
            ))}
          </ul>
          <CheckCopy packs={packs} />
        </>
      )}
    </div>
  );
}
