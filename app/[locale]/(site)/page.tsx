import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { ExampleTeaser } from '@/components/example/story/opening';
import { Challenge, Hero } from '@/components/site/home';
import { Invitation } from '@/components/site/invitation';
import { StructuredData } from '@/components/site/page-intro';
import { PictureRow } from '@/components/site/picture';
import { RuledList, Section } from '@/components/site/section';
import { ServiceCards } from '@/components/site/services';
import { SitePage } from '@/components/site/site-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('home');

export default function HomePage(): ReactElement {
  const { site, home } = useMessages();
  const { foundations, pillars, research } = home;
  return (
    <SitePage page="home">
      <Hero />
      <Challenge />
      <Section title={foundations.title} text={foundations.text} tone="surface">
        <PictureRow items={foundations.views} />
        <p className="mt-10 text-sm text-muted">{site.illustration}</p>
      </Section>
      <ExampleTeaser />
      <Section title={pillars.title} text={pillars.text}>
        <ServiceCards />
      </Section>
      <Section title={research.title} text={research.text} tone="surface" split>
        <RuledList items={Object.values(research.items)} />
      </Section>
      <Invitation page="home" />
      <StructuredData page="home" />
    </SitePage>
  );
}
