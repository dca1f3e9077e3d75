import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Invitation } from '@/components/site/invitation';
import { ActionLink } from '@/components/site/links';
import { PicturedIntro } from '@/components/site/page-intro';
import { Picture, ShortNotes } from '@/components/site/picture';
import { PairedList, Section, Timeline } from '@/components/site/section';
import { SitePage } from '@/components/site/site-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('customSolutions');

export default function CustomSolutionsPage(): ReactElement {
  const { site, customSolutions } = useMessages();
  const { title, text, action, picture, notes, builds, threshold, stages } = customSolutions;
  const figure = (
    <figure className="grid gap-6">
      <Picture name="model" alt={picture} marked eager />
      <ShortNotes notes={Object.values(notes)} />
    </figure>
  );
  return (
    <SitePage page="customSolutions">
      <div data-theme="dark">
        <PicturedIntro page="customSolutions" title={title} text={text} picture={figure}>
          <ActionLink page="contact">{action}</ActionLink>
        </PicturedIntro>
      </div>
      <Section title={builds.title}>
        <PairedList items={Object.values(builds.items)} />
      </Section>
      <Section title={threshold.title} text={threshold.text} tone="surface" split>
        <figure className="grid gap-5">
          <Picture name="threshold" alt={threshold.picture} marked />
          <ShortNotes notes={Object.values(threshold.notes)} />
          <figcaption className="text-sm text-muted">{site.illustration}</figcaption>
        </figure>
      </Section>
      <Section title={stages.title} text={stages.text}>
        <Timeline stages={Object.values(stages.items)} />
      </Section>
      <Invitation page="customSolutions" />
    </SitePage>
  );
}
