import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { shownState } from '@/lib/records/flight-vocabulary';
import { Left } from './left';

export function FlyLeft(): ReactElement {
  const t = useTranslations('mission.stages.fly');
  const { mission, zones } = useWorkspace();
  const { data } = useApiQuery('GET /missions/{id}/flights', { params: { id: mission.id } });
  const gaps = zones.reduce((sum, { gapCount }) => sum + gapCount, 0);
  if (gaps > 0) return <Left state="todo">{t('gaps', { count: gaps })}</Left>;
  if (!data) return <Left state="todo">…</Left>;

  const waiting = data.items.filter((flight) => shownState(flight) !== 'COMPLETE').length;
  if (waiting > 0) return <Left state="todo">{t('waiting', { count: waiting })}</Left>;
  const unflown = zones.filter((zone) => !zone.surveyed).length;
  if (unflown > 0) return <Left state="todo">{t('unflown', { count: unflown })}</Left>;
  if (zones.length === 0)
    return <Left state="todo">{t('flights', { count: data.items.length })}</Left>;
  const isMeasured = zones.every(({ basis }) => basis === 'measured');
  return <Left state="done">{t(isMeasured ? 'done' : 'declared')}</Left>;
}
