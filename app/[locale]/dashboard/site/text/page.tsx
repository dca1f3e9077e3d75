import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { TextEditor } from '@/components/console/features/site/text-editor';
import { asViewer } from '@/lib/access/viewer';
import { getText } from '@/lib/site/content/text';
import { pageNames } from '@/lib/site/pages';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('siteEditor'))('tabs.text') };
}

export default async function TextPage(): Promise<ReactElement> {
  const saved = await asViewer(getText);
  const t = await getTranslations();
  const pages = {
    ...Object.fromEntries(pageNames.map((page) => [page, t(`site.pages.${page}`)])),
    everywhere: t('siteEditor.text.everywhere'),
  };
  return (
    <SiteEditorFrame tab="text">
      <TextEditor saved={saved} pages={pages} />
    </SiteEditorFrame>
  );
}
