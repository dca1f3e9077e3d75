import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { NewPostEditor } from '@/components/console/features/site/posts/post-editor';
import { requireAdmin } from '@/lib/access/actor';
import { asViewer } from '@/lib/access/viewer';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('newsEditor'))('new') };
}

export default async function NewPostPage(): Promise<ReactElement> {
  await asViewer(async (person) => requireAdmin(person));
  return (
    <SiteEditorFrame tab="news">
      <NewPostEditor />
    </SiteEditorFrame>
  );
}
