import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { EnquiryPage } from '@/components/contact/enquiry-page';
import { ArrowLink } from '@/components/site/links';
import { PageIntro } from '@/components/site/page-intro';
import { SitePage } from '@/components/site/site-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('contact');

export default function ContactPage(): ReactElement {
  const { title, text, formTitle, helps, request } = useMessages().contact;
  const intro = (
    <PageIntro page="contact" title={title} text={text}>
      <ArrowLink page="requestSurvey">{request}</ArrowLink>
    </PageIntro>
  );
  return (
    <SitePage page="contact">
      <EnquiryPage source="contact" intro={intro} formTitle={formTitle} guide={helps} />
    </SitePage>
  );
}
