import type { Metadata } from 'next';
import { getLocale } from 'next-intl/server';
import type { ReactElement } from 'react';
import { NewsListPage } from '@/components/news/news-list-page';
import { NoSuchPage } from '@/components/news/no-such-page';
import { newsPage } from '@/lib/site/content/news';
import { listMetadata, missingMetadata } from '@/lib/site/news/metadata';
import type { NewsPage } from '@/lib/site/news/terms';

/** Each is rendered on its first visit, so that the build does not grow with the posts. */
export const generateStaticParams = (): never[] => [];

interface Props {
  params: Promise<{ number: string }>;
}

async function olderPage({ params }: Props): Promise<NewsPage | null> {
  const { number } = await params;
  if (!/^[1-9]\d*$/.test(number)) return null;
  const list = await newsPage(Number(number));
  return list.posts.length > 0 ? list : null;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const list = await olderPage(props);
  const locale = await getLocale();
  return list ? listMetadata(list, locale) : missingMetadata(locale);
}

export default async function OlderNewsPage(props: Props): Promise<ReactElement> {
  const list = await olderPage(props);
  return list ? <NewsListPage {...list} /> : <NoSuchPage />;
}
