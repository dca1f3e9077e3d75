import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { SiteHistory } from '@/components/console/features/site/history';
import { requireAdmin } from '@/lib/access/actor';
import { asViewer } from '@/lib/access/viewer';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('siteEditor'))('title') };
}

export default async function CompanyPage(): Promise<ReactElement> {
  return asViewer(async (person) => {
    requireAdmin(person);
    return (
      <SiteEditorFrame tab="company">
        <SiteHistory documentKey="company" />
      </SiteEditorFrame>
    );
  });
}
