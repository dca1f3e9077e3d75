import type { Metadata } from 'next';
import { getTranslations } from 'next-intl/server';
import type { ReactElement } from 'react';
import { SiteEditorFrame } from '@/components/console/features/site/frame';
import { PostEditor } from '@/components/console/features/site/posts/post-editor';
import { asViewer } from '@/lib/access/viewer';
import { readPostOrDeleted } from '@/lib/site/content/posts';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('newsEditor'))('post') };
}

export default async function PostPage({
  params,
}: {
  params: Promise<{ slug: string }>;
}): Promise<ReactElement> {
  const { slug } = await params;
  const saved = await asViewer((person) => readPostOrDeleted(person, slug));
  return (
    <SiteEditorFrame tab="news">
      <PostEditor slug={slug} saved={saved} />
    </SiteEditorFrame>
  );
}
