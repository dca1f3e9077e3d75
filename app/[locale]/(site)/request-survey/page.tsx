import type { ReactElement } from 'react';
import { SurveyPage } from '@/components/contact/survey-page';
import { SitePage } from '@/components/site/site-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('requestSurvey');

export default function RequestSurveyPage(): ReactElement {
  return (
    <SitePage page="requestSurvey">
      <SurveyPage />
    </SitePage>
  );
}
