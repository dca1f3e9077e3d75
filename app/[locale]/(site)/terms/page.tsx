import type { ReactElement } from 'react';
import { LegalPage } from '@/components/site/legal-page';
import { metadataFor } from '@/lib/site/metadata-for';

export const generateMetadata = metadataFor('terms');

export default function TermsPage(): ReactElement {
  return <LegalPage page="terms" />;
}
