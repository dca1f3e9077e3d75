import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { fileAddress } from '@/components/example/addresses';
import { Invented } from '@/components/example/explorer/frame';
import { Section } from '@/components/site/section';
import { anomalyPictureSize } from '@/lib/example/anomaly-picture';
import { firstRun } from '@/lib/example/flights';
import { positionOf } from '@/lib/example/ground';
import { steelObjects } from '@/lib/example/magnetics';
import { distanceM } from '@/lib/geo/geodesic';
import { anomalyScale } from '@/lib/magnetic/anomaly-map';

/** What the console makes of the example's first magnetometer log. */
export async function MagneticPicks(): Promise<ReactElement> {
  const t = await getTranslations('droneDetection.picks');
  const run = await firstRun();
  const { low, high, colours } = anomalyScale(run.figures.defaultThresholdNt);
  const found = new Set(run.picked.map(({ object }) => object)).size;
  const errorsM = run.picked.map((pick) => distanceM(pick, positionOf(pick.object.at)));
  // Rounded up, as the caption says "within".
  const errorCm = Math.ceil(100 * Math.max(...errorsM));
  return (
    <Section title={t('title')} text={t('text')} tone="surface">
      <figure>
        <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
          <Invented text={t('simulated')} />
          <p className="flex items-center gap-2 text-sm text-muted tabular-nums">
            {t('nanotesla', { value: low })}
            <span
              style={{ backgroundImage: `linear-gradient(to right, ${colours.join()})` }}
              className="h-2.5 w-24 border border-line sm:w-40"
            />
            {t('nanotesla', { value: high })}
          </p>
        </div>
        {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script */}
        <img
          src={fileAddress('anomaly-map.webp')}
          alt={t('picture')}
          {...anomalyPictureSize(run)}
          loading="lazy"
          className="w-full"
        />
        <figcaption className="mt-6 max-w-3xl type-body">
          {t('caption', { found, total: steelObjects.length, errorCm })}
        </figcaption>
      </figure>
    </Section>
  );
}
