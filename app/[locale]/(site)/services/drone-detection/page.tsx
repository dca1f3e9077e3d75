import { useLocale, useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { ExampleTeaser } from '@/components/example/story/opening';
import { MagneticPicks } from '@/components/example/story/picks';
import { Invitation } from '@/components/site/invitation';
import { ActionLink } from '@/components/site/links';
import { WidePageIntro } from '@/components/site/page-intro';
import { Picture, PictureRow } from '@/components/site/picture';
import { RuledList, Section } from '@/components/site/section';
import { SensorTable } from '@/components/site/services';
import { SitePage } from '@/components/site/site-page';
import { localePath } from '@/lib/i18n/routing';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('droneDetection');

export default function DroneDetectionPage(): ReactElement {
  const { title, text, action, picture, sensors, steps, results } = useMessages().droneDetection;
  return (
    <SitePage page="droneDetection">
      <WidePageIntro page="droneDetection" title={title} text={text}>
        <ActionLink page="requestSurvey">{action}</ActionLink>
      </WidePageIntro>
      <Picture
        name="section"
        alt={picture}
        marked
        eager
        className="mx-auto mt-10 max-w-[100rem] lg:mt-6"
      />
      <Section title={sensors.title} text={sensors.text} tone="surface">
        <SensorTable />
        <p className="mt-8 max-w-xl border-l-2 border-accent pl-5 text-lg leading-relaxed">
          {sensors.note}
        </p>
      </Section>
      <Section title={steps.title} text={steps.text}>
        <PictureRow items={steps.items} />
      </Section>
      <MagneticPicks />
      <ExampleTeaser />
      <Section title={results.title} text={results.text} tone="surface" split>
        <RuledList items={Object.values(results.items)} />
        <a href={localePath(useLocale(), '/dashboard')} className="mt-8 inline-block text-link">
          {results.sample}
        </a>
      </Section>
      <Invitation page="droneDetection" />
    </SitePage>
  );
}
