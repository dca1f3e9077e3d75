import { ArrowRight } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactElement, ReactNode } from 'react';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { LabelInputs, readLabels } from '@/components/console/kit/forms/mission-labels';
import {
  BoundaryOrPosition,
  FieldSummary,
  readPlace,
  SwapChoice,
  swappedZones,
} from '@/components/console/kit/forms/mission-place';
import { buttonClass } from '@/components/ui/button';
import { Choice, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { InboxItem } from '@/lib/enquiries/inbox';
import { partsOf, shapeFromParts } from '@/lib/geo/shape';
import { localePath } from '@/lib/i18n/routing';
import { textLimits } from '@/lib/records/vocabulary';

export function EnquiryField({ item: { field, areaM2 } }: { item: InboxItem }): ReactNode {
  const t = useTranslations('enquiries.mission');
  return (
    field && (
      <FieldSummary shapes={[field]} areaM2={areaM2 ?? 0}>
        {t('plots', { count: partsOf(field).length })}
      </FieldSummary>
    )
  );
}

/** Make a mission, or once it is made, the way to it and the offer to invite the sender. */
export function MissionActions({ item }: { item: InboxItem }): ReactElement {
  const t = useTranslations('enquiries.mission');
  const form = useTranslations('mission.form');
  const locale = useLocale();
  const router = useRouter();
  const { reference, email, field, place, source, state, missionId, shared } = item;
  const params = { reference };
  const pathTo = (id: string): string => localePath(locale, `/dashboard/missions/${id}`);

  if (missionId) {
    return (
      <>
        <Link href={pathTo(missionId)} prefetch={false} className={buttonClass({ size: 'sm' })}>
          {t('open', { id: missionId })}
          <ArrowRight aria-hidden />
        </Link>
        {!shared && state !== 'spam' && (
          <FormButton
            label={t('inviteLater')}
            title={t('inviteTitle', { id: missionId })}
            submitLabel={t('inviteConfirm')}
            onSubmit={(api) =>
              api('POST /enquiries/{reference}/mission', { params, body: { invite: true } })
            }
          >
            <p className="wrap-anywhere">{t('inviteText', { email })}</p>
            <p className="text-muted">{t('inviteHint')}</p>
          </FormButton>
        )}
      </>
    );
  }
  if (state === 'spam' || source === 'client-portal') return <></>;
  const plots = field ? partsOf(field).map((part) => ({ geometry: shapeFromParts([part]) })) : [];
  return (
    <FormButton
      variant={source === 'survey-request' ? 'primary' : 'secondary'}
      label={t('make')}
      title={t('title', params)}
      submitLabel={form('create')}
      onSubmit={async (api, value) => {
        const body = {
          location: value('location'),
          ...readLabels(value),
          ...(field ? { zones: swappedZones(value, plots) } : readPlace(value)),
          invite: Boolean(value('invite')),
        };
        const { id } = await api('POST /enquiries/{reference}/mission', { params, body });
        router.push(pathTo(id));
      }}
    >
      <Input
        name="location"
        label={form('location')}
        hint={t('nameHint')}
        required
        maxLength={textLimits.name}
        defaultValue={t('name', params)}
      />
      <EnquiryField item={item} />
      {field && <SwapChoice shapes={[field]} />}
      {!field && (
        <>
          <Notice>
            {t('noOutline')} {place && <q>{place}</q>}
          </Notice>
          <BoundaryOrPosition />
        </>
      )}
      <p className="text-xs text-muted">{t('wordsHint')}</p>
      <LabelInputs />
      <div>
        <Choice name="invite">{t('invite', { email })}</Choice>
        <p className="text-xs text-muted">{t('inviteHint')}</p>
      </div>
    </FormButton>
  );
}
