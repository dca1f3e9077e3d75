import type { Metadata } from 'next';
import { getLocale } from 'next-intl/server';
import type { ReactElement } from 'react';
import { NoSuchPage } from '@/components/news/no-such-page';
import { PostPage } from '@/components/news/post-page';
import { publishedPost } from '@/lib/site/content/news';
import { missingMetadata, postMetadata } from '@/lib/site/news/metadata';

/** Each is rendered on its first visit, so that the build does not grow with the posts. */
export const generateStaticParams = (): never[] => [];

interface Props {
  params: Promise<{ slug: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { post, pictures } = await publishedPost((await params).slug);
  const locale = await getLocale();
  return post ? postMetadata(post, pictures, locale) : missingMetadata(locale);
}

export default async function PublishedPostPage({ params }: Props): Promise<ReactElement> {
  const { post, pictures } = await publishedPost((await params).slug);
  return post ? <PostPage post={post} pictures={pictures} /> : <NoSuchPage />;
}
