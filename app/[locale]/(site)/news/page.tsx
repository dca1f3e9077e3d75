import type { Metadata } from 'next';
import { getLocale } from 'next-intl/server';
import type { ReactElement } from 'react';
import { NewsListPage } from '@/components/news/news-list-page';
import { newsPage } from '@/lib/site/content/news';
import { listMetadata } from '@/lib/site/news/metadata';

export async function generateMetadata(): Promise<Metadata> {
  return listMetadata(await newsPage(1), await getLocale());
}

export default async function NewsPage(): Promise<ReactElement> {
  return <NewsListPage {...await newsPage(1)} />;
}
