import { FileText, Package } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { AddressLink, StageStatus } from '@/components/console/workspace/navigation';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';
import { Checklist } from './checklist';
import { PacksList, showPacks } from './packs';

function HandOverStatus(): ReactElement {
  const t = useTranslations('mission.stages.handOver');
  const { mission, zones } = useWorkspace();
  const unsigned = zones.filter(({ status }) => status !== 'CLEAR').length;
  if (unsigned > 0) return <StageStatus state="todo">{t('left', { count: unsigned })}</StageStatus>;
  if (mission.status !== 'COMPLETE')
    return <StageStatus state="todo">{t('notComplete')}</StageStatus>;
  return <StageStatus state="done">{t('done')}</StageStatus>;
}

/** A client comes for the packs, so their header leads there. */
function ReportAndPacks(): ReactElement {
  const t = useTranslations('mission.header');
  const { mission, canChange } = useWorkspace();
  const report = localePath(useLocale(), `/dashboard/missions/${mission.id}/report`);
  return (
    <>
      <ConsoleLink href={report} className={buttonClass({ size: 'sm' })}>
        <FileText aria-hidden />
        {t('report')}
      </ConsoleLink>
      {!canChange && (
        <AddressLink
          to={{ stage: 'handOver', tab: 'packs' }}
          onClickCapture={showPacks}
          className={buttonClass({ size: 'sm', variant: 'primary' })}
        >
          <Package aria-hidden />
          {t('packs')}
        </AddressLink>
      )}
    </>
  );
}

export const handOverFeature: Feature = {
  stage: {
    name: 'handOver',
    Status: HandOverStatus,
    lists: ['checklist', 'packs', 'zones', 'history'],
  },
  lists: { checklist: { List: Checklist }, packs: { List: PacksList } },
  slots: { headerActions: ReportAndPacks },
};
