import type { ReactElement } from 'react';
import { LegalPage } from '@/components/site/legal-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('privacy');

export default function PrivacyPage(): ReactElement {
  return <LegalPage page="privacy" />;
}
