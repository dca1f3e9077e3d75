import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Invitation } from '@/components/site/invitation';
import { WidePageIntro } from '@/components/site/page-intro';
import { Comparison, ServiceCards } from '@/components/site/services';
import { SitePage } from '@/components/site/site-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('services');

export default function ServicesPage(): ReactElement {
  const { title, text } = useMessages().services;
  return (
    <SitePage page="services">
      <WidePageIntro page="services" title={title} text={text} />
      <div className="page-width pt-10 pb-16 lg:pt-16 lg:pb-28">
        <ServiceCards opening />
      </div>
      <Comparison />
      <Invitation page="services" />
    </SitePage>
  );
}
