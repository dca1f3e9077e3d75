import { Check, History, Package } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useEffect, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Time } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Badge } from '@/components/ui/badge';
import { Empty } from '@/components/ui/empty';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { locales, toLocale } from '@/lib/i18n/routing';
import type { Pack } from '@/lib/records/schemas/pack';
import { CheckCopy, PackDownload } from './pack-files';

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
    <DialogButton
      variant="primary"
      dialog={(close) => (
        <FormDialog
          title={`${t('issue.button')} · ${id}`}
          submitLabel={t('issue.submit')}
          deliberate
          onClose={close}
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
            {locales.map((each) => (
              <option key={each} value={each}>
                {t(`languages.${each}`)}
              </option>
            ))}
          </Select>
        </FormDialog>
      )}
    >
      <Package aria-hidden />
      {t('issue.button')}
    </DialogButton>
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
      {error && (
        <Notice tone="fault" className="m-4">
          {error}
        </Notice>
      )}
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
