import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/console-link';
import { Notice } from '@/components/ui/notice';
import { localePath } from '@/lib/i18n/routing';

/** The open targets that stop a zone's sign-off from outside it. */
export function TargetsInReach({
  targets,
}: {
  targets: { id: string; missionId: string }[];
}): ReactElement | null {
  const t = useTranslations('targets');
  const missions = localePath(useLocale(), '/dashboard/missions');
  if (targets.length === 0) return null;
  return (
    <Notice tone="caution">
      <p>{t('inReach')}</p>
      {targets.map(({ id, missionId }) => (
        <ConsoleLink
          key={id}
          scroll={false}
          href={`${missions}/${missionId}?stage=review&chosen=${id}`}
          className="mr-4 inline-flex min-h-6 items-center text-accent underline"
        >
          {id}
        </ConsoleLink>
      ))}
    </Notice>
  );
}
