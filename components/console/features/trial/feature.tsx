import { ChevronRight, CircleAlert, FlaskConical } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ConsoleLink } from '@/components/console/kit/links';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { localePath } from '@/lib/i18n/routing';

/**
 * The way to the trial, in the first and last stages, and in all while it stops sign-offs. Before the
 * reveal the server tells only admins anything, so nobody else sees it.
 */
function TrialLink(): ReactElement | null {
  const t = useTranslations('trial');
  const locale = useLocale();
  const { mission, stage } = useWorkspace();
  const { data } = useApiQuery('GET /missions/{id}/trial/state', { params: { id: mission.id } });
  if (!data || data.seeds === null) return null;
  const isStopped = Boolean(data.unresolved);
  if (!isStopped && stage !== 'plan' && stage !== 'handOver') return null;
  const Icon = isStopped ? CircleAlert : FlaskConical;
  const state = isStopped ? 'stopped' : data.revealed ? 'revealed' : 'hidden';

  return (
    <ConsoleLink
      href={localePath(locale, `/dashboard/missions/${mission.id}/trial`)}
      className="mt-auto flex min-h-12 shrink-0 items-center gap-3 border-t border-line px-4 py-2 text-sm -outline-offset-2 hover:bg-raised"
    >
      <Icon aria-hidden className={`size-4 shrink-0 ${isStopped ? 'text-fault' : 'text-muted'}`} />
      <span className="flex-1 font-medium">
        {t('name')}{' '}
        <span className={`block text-xs font-normal ${isStopped ? 'text-fault' : 'text-muted'}`}>
          {t(`link.${state}`, { count: data.seeds })}
        </span>
      </span>
      <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
    </ConsoleLink>
  );
}

export const trialFeature: Feature = { slots: { belowList: TrialLink } };
