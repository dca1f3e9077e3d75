import { useTranslations } from 'next-intl';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { sensorColours } from '@/components/console/kit/map/palette';
import { fileAddress } from '@/components/example/addresses';
import { SHEET_TOPS, STACK } from '@/components/example/drawing/stack';
import { Invented } from '@/components/example/explorer/frame';
import { Icon } from '@/components/site/icon';
import { ActionLink } from '@/components/site/links';
import { PageIntro } from '@/components/site/page-intro';
import { buttonClass } from '@/components/ui/button';
import { exampleStory, type Story } from '@/lib/example/story';

/** Each sensor's detections above the targets that they make. */
function StackPicture({ story, eager }: { story: Story; eager?: boolean }): ReactElement {
  const t = useTranslations();
  const { sensors, targets } = story.survey;
  const sheets = [
    ...sensors.map((sensor) => ({
      top: SHEET_TOPS[sensor],
      color: sensorColours[sensor],
      name: t(`exampleSurvey.sensors.${sensor}`),
      count: t('exampleSurvey.counts.detections', {
        count: targets.filter((target) => target.sensors.includes(sensor)).length,
      }),
    })),
    {
      top: SHEET_TOPS.fused,
      color: undefined,
      name: t('exampleSurvey.fused'),
      count: t('exampleSurvey.counts.targets', { count: targets.length }),
    },
  ];
  return (
    <div className="relative mx-auto w-full max-w-2xl">
      {/* eslint-disable-next-line @next/next/no-img-element -- next/image adds script and cannot shrink an SVG */}
      <img
        src={fileAddress('stack.svg')}
        alt={t('exampleSurvey.picture')}
        {...STACK}
        loading={eager ? undefined : 'lazy'}
        fetchPriority={eager ? 'high' : undefined}
        className="w-full max-sm:pl-14"
      />
      {sheets.map(({ top, color, name, count }) => (
        <p
          key={name}
          style={{ top: `${(((top + 8) / STACK.height) * 100).toFixed(1)}%` }}
          className="absolute left-0 -translate-y-1/2 text-[0.6875rem] leading-tight text-muted sm:text-sm"
        >
          <span style={{ color }} className="block font-medium text-ink">
            {name}
          </span>
          {count}
        </p>
      ))}
      <p className="absolute -top-3 right-0 sm:top-0">
        <Invented text={t('console.invented.example')} />
      </p>
    </div>
  );
}

export function Opening({ story }: { story: Story }): ReactElement {
  const t = useTranslations('exampleSurvey');
  return (
    <div className="page-width grid grid-cols-1 items-center gap-x-8 gap-y-14 pt-10 lg:grid-cols-2 lg:pt-20">
      <PageIntro page="exampleSurvey" title={t('title')} text={t('text')}>
        <div className="flex flex-wrap gap-3 max-sm:*:grow">
          <a href="#map" className={buttonClass({ variant: 'primary', size: 'lg' })}>
            {t('explore')}
            <Icon name="down" />
          </a>
          <a href="#pack" className={buttonClass({ size: 'lg' })}>
            {t('toPack')}
          </a>
        </div>
      </PageIntro>
      <StackPicture story={story} eager />
    </div>
  );
}

/** Leads from another page to the example survey. */
export async function ExampleTeaser(): Promise<ReactElement> {
  const t = await getTranslations('exampleSurvey.teaser');
  return (
    <section data-theme="dark" className="py-16 lg:py-24">
      <div className="page-width grid grid-cols-1 items-center gap-x-8 gap-y-14 lg:grid-cols-2">
        <div className="max-w-lg">
          <h2 className="type-title">{t('title')}</h2>
          <p className="mt-5 mb-9 type-lead">{t('text')}</p>
          <ActionLink page="exampleSurvey">{t('action')}</ActionLink>
        </div>
        <StackPicture story={await exampleStory()} />
      </div>
    </section>
  );
}
