import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { fileAddress } from '@/components/example/addresses';
import { WHOLE_SIZE } from '@/lib/example/mosaic-pictures';
import { mosaics } from '@/lib/example/mosaics';
import type { Story } from '@/lib/example/story';
import { Chapter } from './chapter';

const SHOWN_KINDS = ['antiTank', 'submunition', 'stone'] as const;

export function Look({ story: { survey } }: { story: Story }): ReactElement {
  const t = useTranslations('exampleSurvey');
  const objects = SHOWN_KINDS.map((kind) =>
    survey.targets.findLast(
      ({ object: one }) => one.kind === kind && one.seen.camera && one.seen.thermal,
    ),
  ).flatMap((target) => target ?? []);
  return (
    <Chapter name="look" title={t('look.title')} text={t('look.text')}>
      <div className="grid gap-x-8 gap-y-10 md:grid-cols-2">
        {(['camera', 'thermal'] as const).map((sensor) => (
          <div key={sensor}>
            {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script */}
            <img
              src={fileAddress(`${sensor}-mosaic.webp`)}
              alt={t(`look.${sensor}.picture`)}
              {...WHOLE_SIZE}
              loading="lazy"
              className="w-full bg-raised"
            />
            <ul className="mt-2 grid grid-cols-3 gap-2 text-xs text-muted">
              {objects.flatMap(({ id, detections }) =>
                detections
                  .filter((seen) => seen.sensor === sensor)
                  .map(({ ref }) => (
                    <li key={ref}>
                      {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script */}
                      <img
                        src={fileAddress(`${ref}.jpg`)}
                        alt={t('explorer.evidence', { ref })}
                        width={320}
                        height={240}
                        loading="lazy"
                        className="mb-1.5 w-full bg-raised"
                      />
                      {id}
                    </li>
                  )),
              )}
            </ul>
            <h3 className="mt-6 type-heading">{t(`look.${sensor}.title`)}</h3>
            <p className="mt-2 max-w-lg type-body">
              {t(`look.${sensor}.text`, { cm: mosaics[sensor].pixelM * 100 })}
            </p>
          </div>
        ))}
      </div>
    </Chapter>
  );
}
