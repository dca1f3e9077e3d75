import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { useWorkspace } from '@/components/console/workspace/context';
import { LEAST_PUBLISHED } from '@/lib/records/vocabulary';

/** An admin's button. Other staff are only told, since reopening the mission undoes it. */
export function Publishing(): ReactElement | null {
  const t = useTranslations('results.publishing');
  const { mission, canChange, canShare: isAdmin } = useWorkspace();
  const { id, status, region, publishedAt, version } = mission;
  if (mission.example || status !== 'COMPLETE' || !canChange) return null;
  const values = { region: region ?? '', count: LEAST_PUBLISHED };
  const step = publishedAt ? 'unpublish' : 'publish';
  return (
    <>
      {isAdmin && (
        <SecondStepButton
          key={step}
          size="md"
          aria-disabled={!region}
          label={t(step)}
          subject={id}
          seen={version}
          onSubmit={(api, note, seen) =>
            api(`${publishedAt ? 'DELETE' : 'PUT'} /missions/{id}/published`, {
              params: { id },
              body: { note, version: seen },
            })
          }
        >
          <p>{t(`${step}Text`, values)}</p>
        </SecondStepButton>
      )}
      {publishedAt && <p className="text-xs leading-relaxed">{t('published', values)}</p>}
      {isAdmin && !region && <p className="text-xs leading-relaxed">{t('needsRegion')}</p>}
    </>
  );
}
