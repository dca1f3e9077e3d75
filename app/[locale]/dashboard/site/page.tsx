import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { CompanyEditor } from '@/components/console/features/site/company-editor';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { asViewer } from '@/lib/access/viewer';
import { getCompany } from '@/lib/site/content/company';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('siteEditor'))('title') };
}

export default async function CompanyPage(): Promise<ReactElement> {
  return (
    <SiteEditorFrame tab="company">
      <CompanyEditor saved={await asViewer(getCompany)} />
    </SiteEditorFrame>
  );
}
