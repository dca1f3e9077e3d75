import { useMessages, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Invitation } from '@/components/site/invitation';
import { PageIntro } from '@/components/site/page-intro';
import { Notes, Picture } from '@/components/site/picture';
import { PairedList, Section } from '@/components/site/section';
import { SitePage } from '@/components/site/site-page';
import { Team } from '@/components/site/team';
import { company } from '@/lib/site/company';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('about');

export default function AboutPage(): ReactElement {
  const t = useTranslations('about');
  const { title, who, what, approach, vision } = useMessages().about;
  return (
    <SitePage page="about">
      <div data-theme="dark" className="bg-[url(/pictures/contours.svg)] bg-cover bg-right">
        <div className="page-width pt-10 pb-20 lg:pt-20 lg:pb-36">
          <PageIntro page="about" title={title} />
        </div>
      </div>
      <Section title={who.title} text={t('who.text', { company: company.name })} />
      <Section title={what.title} text={what.text} tone="surface">
        <figure className="grid gap-10">
          <Picture name="release" alt={what.picture} marked />
          <Notes notes={Object.values(what.items)} />
          <figcaption className="text-sm text-muted">{what.source}</figcaption>
        </figure>
      </Section>
      <Section title={approach.title} text={approach.text}>
        <PairedList items={Object.values(approach.items)} />
      </Section>
      <section className="bg-surface py-16 lg:py-28">
        <div className="page-width">
          <h2 className="type-label text-accent">{vision.title}</h2>
          <p className="mt-6 max-w-5xl type-title leading-[1.2] font-light">{vision.text}</p>
        </div>
      </section>
      <Team />
      <Invitation page="about" />
    </SitePage>
  );
}
