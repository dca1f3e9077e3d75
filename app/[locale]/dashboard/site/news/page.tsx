import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { PostList } from '@/components/console/features/site/posts/post-list';
import { requireAdmin } from '@/lib/access/actor';
import { asViewer } from '@/lib/access/viewer';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('newsEditor'))('posts') };
}

export default async function PostsPage(): Promise<ReactElement> {
  await asViewer(async (person) => requireAdmin(person));
  return (
    <SiteEditorFrame tab="news">
      <PostList />
    </SiteEditorFrame>
  );
}
