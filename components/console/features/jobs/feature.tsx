import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { Notice } from '@/components/ui/notice';

function StaleFigures(): ReactElement | null {
  const t = useTranslations('jobs');
  const { zones } = useWorkspace();
  if (!zones.some(({ workPending }) => workPending)) return null;
  return <Notice className="m-2 mt-auto shrink-0">{t('stale')}</Notice>;
}

export const jobsFeature: Feature = { slots: { belowList: StaleFigures } };
